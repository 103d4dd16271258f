function [p, f, varargout] = pwelch(x, varargin)
    % PWELCH  Welch's estimate of the power density of a vector, or of each column, on the device.
    %   [P, F] = PWELCH(X, WINDOW, OVERLAP, NFFT, FS) takes what SPECTROGRAM takes; OVERLAP counts samples.
    %   The segments are combined by 'mean', 'maxhold' or 'minhold'.
    %   The signal package's pwelch has other conventions, and runs instead when it is loaded.
    %   There is no device code for a plot, confidence bounds, 'reassigned' or 'MinThreshold'.
    %
    %   See also periodogram, spectrogram.
    if nargout == 0 || nargout > 2
        decline('a plot or confidence bounds');
    end
    plan = signal_spectra(x, varargin, {'mean', 'maxhold', 'minhold'});
    [f, segments] = deal(plan.f, numel(plan.t));
    combine = @(p) sum(p, 2);
    if any(strcmp(plan.words, 'maxhold'))
        combine = @(p) max(p, [], 2);
    elseif any(strcmp(plan.words, 'minhold'))
        combine = @(p) min(p, [], 2);
    else
        plan.weights = plan.weights / segments;
    end
    % Overlapping segments can far outgrow the signal, so they are taken in pieces.
    piece = piece_length(segments, 4 * plan.size, plan.x);
    p = {};
    for first = 1:piece:segments
        part = combine(signal_power(plan.spectra(first, min(first + piece - 1, segments))));
        p = {combine(cat(2, p{:}, part))};
        gpulab.eval(p{1});
    end
    p = plan.weights .* reshape(p{1}, numel(f), []);
end
