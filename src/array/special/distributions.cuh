// Draws from distributions that need several uniform numbers each. A parameter out of range gives NaN.
namespace special_math {

// An element's own numbers, which SplitMix64 (Steele et al., 2014) makes from one draw of the generator.
struct Uniforms {
  uint64 state;

  // Strictly between 0 and 1.
  __device__ double next() {
    uint64 bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return (double((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-52;
  }
};

// By Marsaglia and Tsang's method (ACM TOMS 26, 2000).
OUT_OF_LINE double draw_gamma(uint64 key, double shape) {
  if (!(shape > 0) || isinf(shape)) return shape >= 0 ? shape : not_a_number();
  Uniforms uniforms{key};
  const double centre = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
  const double spread = rsqrt(centre) / 3;
  for (;;) {
    const double radius = sqrt(-2 * log(uniforms.next()));
    const double normal = radius * cospi(2 * uniforms.next());
    const double step = spread * normal;
    const double value = centre * ((1 + step) * (1 + step) * (1 + step));
    const double excess = centre * (step * (3 + step * (3 + step)));
    const double height = uniforms.next();
    if (step <= -1) continue;
    if (height < 1 - 0.0331 * square(square(normal)) ||
        log(height) < square(normal) / 2 - deviance(centre, value, excess))
      return shape < 1 ? value * exp(log(uniforms.next()) / shape) : value;
  }
}

// Under this mean, counting up from 0 is quickest.
constexpr int few_events = 10;

// `growth(k)` is the chance of k over that of k - 1. Rounding may leave a height that no count reaches.
template <class Growth>
__device__ inline double count_up(Uniforms uniforms, double chance_of_none, Growth growth) {
  for (;;) {
    double height = uniforms.next();
    double chance = chance_of_none;
    for (double k = 0; chance > 1e-20; chance *= growth(++k)) {
      if (height <= chance) return k;
      height -= chance;
    }
  }
}

// The hat of Hoermann's transformed rejection (J. Stat. Comput. Simul. 46, and Insur. Math. Econ. 12, 1993).
struct Hat {
  double a, b, centre, sure, area;

  // `chance(k)` is 0 for a count that cannot be.
  template <class Chance>
  __device__ double draw(Uniforms uniforms, Chance chance) const {
    for (;;) {
      const double position = uniforms.next() - 0.5;
      const double height = uniforms.next();
      const double edge = 0.5 - fabs(position);
      const double k = floor((2 * a / edge + b) * position + centre);
      if (edge >= 0.07 && height <= sure) return k;
      if (k >= 0 && height * area <= chance(k) * (a / square(edge) + b)) return k;
    }
  }
};

OUT_OF_LINE double draw_poisson(uint64 key, double mean) {
  if (!(mean > 0) || isinf(mean)) return mean >= 0 ? fabs(mean) : not_a_number();
  if (mean < few_events) return count_up({key}, exp(-mean), [&](double k) { return mean / k; });
  const double b = 0.931 + 2.53 * sqrt(mean);
  const Hat hat{-0.059 + 0.02483 * b, b, mean + 0.43, 0.9277 - 3.6224 / (b - 2), 1.1239 + 1.1328 / (b - 3.4)};
  return hat.draw({key}, [&](double k) { return exp(-deviance(k, mean, mean - k)) / tamed_factorial(k); });
}

OUT_OF_LINE double draw_binomial(uint64 key, double trials, double success) {
  if (!special_is_whole(trials) || trials < 0 || !(success >= 0 && success <= 1)) return not_a_number();
  const double p = fmin(success, 1 - success);
  const double mean = trials * p;
  double count;
  if (mean < few_events) {
    const double odds = p / (1 - p);
    count = count_up({key}, exp(trials * log1p(-p)), [&](double k) { return (trials - k + 1) * odds / k; });
  } else {
    // It lacks the factor that is the same for every count.
    const auto chance = [&](double k) {
      if (k > trials) return 0.0;
      const double fall = deviance(k, mean, mean - k) + deviance(trials - k, trials - mean, k - mean);
      return exp(-fall) / tamed_factorial(k) / tamed_factorial(trials - k);
    };
    const double deviation = sqrt(mean * (1 - p));
    const double b = 1.15 + 2.53 * deviation;
    const double area = (2.83 + 5.1 / b) * deviation * chance(floor(mean + p));
    count = Hat{-0.0873 + 0.0248 * b + 0.01 * p, b, mean + 0.5, 0.92 - 4.2 / b, area}.draw({key}, chance);
  }
  return success > 0.5 ? trials - count : count;
}

}  // namespace special_math
