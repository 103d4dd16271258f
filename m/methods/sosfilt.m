function y = sosfilt(sections, x, dimension)
    % SOSFILT  Filter a gpuArray by second-order sections.
    %   Y = SOSFILT(SOS, X) or SOSFILT(SOS, X, DIM). Each row of SOS is [B0 B1 B2 A0 A1 A2].
    %   With Octave's signal package loaded, Y is always double, as the package's is.
    %
    %   Package: signal
    if nargin < 2 || ~isnumeric(sections) || ~ismatrix(sections) || size(sections, 2) ~= 6
        error('gpulab:call:badArgument', 'needs a matrix of sections with six columns, and a signal');
    elseif nargin < 3
        dimension = [];
    end
    sections = gather(sections);
    x = signal_values(x);
    if nargin < 3 && octave_has('sosfilt')
        if ~(ismatrix(x) && isreal(x) && isreal(sections))
            decline('complex or N-D arrays, which the signal package reads in another way');
        end
        [sections, x] = deal(double(sections), double(x));
    end
    [y, restore] = signal_lines(x, dimension);
    for section = sections.'
        y = filter(section(1:3), section(4:6), y, [], 1);
    end
    y = restore(y);
end
