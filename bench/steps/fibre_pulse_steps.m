function power = fibre_pulse_steps(a, dispersion)
    % FIBRE_PULSE_STEPS  ../loops/fibre_pulse.m, with only its step compiled.
    advance = gpulab.compile(@step);
    for t = 1:1000
        a = advance(a, dispersion);
    end
    power = abs(a).^2;
end

function a = step(a, dispersion)
    a = ifft(fft(a) .* dispersion);
    a = a .* exp(0.001i * abs(a).^2);
end
