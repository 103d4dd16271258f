function [work, inputs] = fibre_pulse(make, shrink)
    % FIBRE_PULSE  A pulse of 4,096 samples in each of 16 fibres, by split steps: 1,000 steps.
    n = 4096 / shrink;
    work = @steps;
    inputs = {make(1, n, 16) + 1i * make(2, n, 16), exp(0.01i * make(3, n, 1))};
end

function power = steps(a, dispersion)
    for t = 1:1000
        a = ifft(fft(a) .* dispersion);
        a = a .* exp(0.001i * abs(a).^2);
    end
    power = abs(a).^2;
end
