function y = detrend(x, degree, varargin)
    % DETREND  Remove the best polynomial from a vector, or from each column, on the device.
    %   Y = DETREND(X) removes a straight line. DETREND(X, N) takes a degree, 'constant' or 'linear'.
    %   There is no device code for breakpoints, or for a degree that is over both 10 and twice the root of
    %   the length.
    if nargin > 2
        decline('breakpoints and options');
    elseif nargin < 2
        degree = 1;
    elseif ischar(degree) || isstring(degree)
        if any(strcmpi(degree, {'omitnan', 'includenan', 'omitmissing', 'includemissing'}))
            decline('breakpoints and options');
        end
        degree = double(strcmp(option_word(degree, {'constant', 'linear'}), 'linear'));
    end
    degree = whole_count(degree, 0, 'the degree');
    [y, restore] = signal_lines(signal_values(x));
    count = size(y, 1);
    if degree > max(10, 2 * sqrt(count))
        decline('a degree over 10 and over twice the root of the length');  % the recurrence is unstable there
    end
    % Gram's polynomials are orthonormal over even points, so each is removed by one sum.
    time = signal_ramp(count) - (count - 1) / 2;
    link = @(k) k * sqrt((count^2 - k^2) / (4 * abs(4 * k^2 - 1)));
    [previous, basis] = deal(0, 1 / sqrt(count));
    y = y - mean(y, 1);
    for k = 1:min(degree, count - 1)
        [previous, basis] = deal(basis, (time .* basis - link(k - 1) * previous) / link(k));
        y = y - basis .* sum(basis .* y, 1);
    end
    y = restore(y);
end
