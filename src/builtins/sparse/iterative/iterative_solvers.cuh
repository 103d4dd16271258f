// The small kernels of the iterative solvers, each for one block.

// Each part is an address, a count and the element's kind: its bytes, plus one if it is complex.
template <int length>
__device__ void collect(Numbers<length> parts, Complex<double>* all) {
  for (int part = 0; part < length; part += 3) {
    const void* address = reinterpret_cast<const void*>(parts[part]);
    const int64 kind = parts[part + 2];
    const bool complex = kind % 2 == 1;
    const auto number = [&](int64 k) {
      const bool single = kind == (complex ? 9 : 4);
      return single ? double(static_cast<const float*>(address)[k]) : static_cast<const double*>(address)[k];
    };
    for (int64 i : each_of(parts[part + 1])) {
      all[i] = complex ? Complex<double>(number(2 * i), number(2 * i + 1)) : Complex<double>(number(i));
    }
    all += parts[part + 1];
  }
}

// One plane rotation of Paige and Saunders's MINRES; minres.cpp names the state's elements.
template <class T>
__device__ void minres_rotation(const T* before, const T* diagonal, const T* next_length, T* after) {
  const T alpha = *diagonal, beta = *next_length;
  const T cosine = before[0], sine = before[1], residual = before[2], near = before[3], far = before[4];
  const T pivot = sine * near - cosine * alpha;
  const T length = hypot(pivot, beta);
  after[0] = pivot / length;
  after[1] = beta / length;
  after[2] = after[1] * residual;
  after[3] = -cosine * beta;
  after[4] = sine * beta;
  after[5] = cosine * near + sine * alpha;
  after[6] = far;
  after[7] = length;
  after[8] = after[0] * residual;
  after[9] = residual / pivot;
}
