function [p, f, varargout] = periodogram(x, varargin)
    % PERIODOGRAM  The power density of a vector, or of each column, on the device.
    %   [P, F] = PERIODOGRAM(X, WINDOW, NFFT, FS). All but X may be left out or [].
    %   Options: 'onesided', 'twosided' or 'centered'; 'psd' or 'power'.
    %   There is no device code for a plot, confidence bounds, 'reassigned' or 'MinThreshold'.
    %
    %   See also pwelch.
    if nargout == 0 || nargout > 2
        decline('a plot or confidence bounds');
    end
    is_word = cellfun(@(value) ischar(value) || isstring(value), varargin);
    values = [varargin(~is_word), cell(1, 2 - nnz(~is_word))];
    count = size(signal_lines(x), 1);
    if isvector(x) && octave_has('periodogram')
        if any(strcmpi(varargin(is_word), 'power')) || ~isreal(values{1}) || ...
           (any(strcmpi(varargin(is_word), 'onesided')) && ~isreal(x))
            decline('''power'', a complex window, or one side of a complex signal''s spectrum');
        elseif numel(values) == 3 && isempty(values{3})
            values(3) = [];
        end
    end
    if isempty(values{1})
        values{1} = ones(count, 1, 'like', gpuArray(0));
    elseif numel(values{1}) ~= count
        error('gpulab:call:badArgument', 'the window has %d samples, and the signal %d', ...
              numel(values{1}), count);
    end
    if count == 1
        decline('a signal of one sample');
    end
    plan = signal_spectra(x, [values(1), {0}, values(2:end), varargin(is_word)], {});
    [s, f] = deal(plan.spectra(1, 1), plan.f);
    p = plan.weights .* reshape(signal_power(s), numel(f), []);
end
