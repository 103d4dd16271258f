function [s, f, t, p] = spectrogram(x, varargin)
    % SPECTROGRAM  The spectra of the overlapping segments of a vector on the device.
    %   [S, F, T, P] = SPECTROGRAM(X, WINDOW, OVERLAP, NFFT, FS) has a column of S for each segment, and its
    %   power density in P. All but X may be left out or []. WINDOW is a vector, or the length of a Hamming
    %   window. NFFT may be a list of frequencies. The frequencies F and times T are ordinary arrays.
    %   Options: 'onesided', 'twosided' or 'centered'; 'psd' or 'power'.
    %   With no output it draws P in decibels, with frequency along 'xaxis' or 'yaxis'.
    %   There is no device code for 'reassigned', 'MinThreshold' or 'OutputTimeDimension'.
    %
    %   See also stft, pwelch.
    if ~isvector(x)
        error('gpulab:call:badArgument', 'the signal must be a vector');
    end
    % With no default to find and no option to read, planning would cost more than the device's work.
    if nargout == 1 && (nargin == 4 || nargin == 5) && all(cellfun('isnumeric', varargin)) && ...
       isvector(varargin{1}) && numel(varargin{1}) > 1 && isscalar(varargin{2}) && isscalar(varargin{3})
        if nargin == 5
            signal_rate(varargin{4});
        end
        s = gpulab_call('short_spectra', full(x(:)), full(varargin{1}), varargin{2:3});
        return
    end
    plan = signal_spectra(x, varargin, {'xaxis', 'yaxis'});
    [spectra, f, t] = deal(plan.spectra(1, numel(plan.t)), plan.f, plan.t);
    if nargout == 0 || nargout > 3
        p = plan.weights .* signal_power(spectra);
    end
    if nargout > 0
        s = spectra;
    elseif any(strcmp(plan.words, 'yaxis'))
        draw(t, f, p, 'Time', 'Frequency');
    else
        draw(f, t, p.', 'Frequency', 'Time');
    end
end

function draw(across, up, p, across_label, up_label)
    is_even = @(ticks) all(abs(diff(ticks(:), 2)) <= 1e-6 * max(abs(ticks)));
    if ~is_even(across) || ~is_even(up)
        decline('drawing uneven frequencies');
    end
    imagesc(across, up, gather(10 * log10(p + eps)));
    axis('xy');
    xlabel(across_label);
    ylabel(up_label);
    colorbar();
end
