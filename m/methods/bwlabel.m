function [labels, count] = bwlabel(x, neighbours)
    % BWLABEL  Number the connected regions of a binary image on the device.
    %   [L, COUNT] = BWLABEL(X, N) joins each pixel that is not zero to its N neighbours: 8 (the default), 4,
    %   or 6 for those and two along the main diagonal. L holds doubles. Regions are numbered in the order of
    %   their first pixels, down the columns. With Octave's image package loaded they have its numbers, for
    %   which the host waits, and goes through the places where branches of a region meet.
    %   There is no device code for 2^31 pixels or more.
    %
    %   Package: image
    x = logical(image_input(x));
    if ~ismatrix(x)
        error('gpulab:size:notMatrix', 'the image must have two dimensions, got %s', mat2str(size(x)));
    elseif nargin < 2
        neighbours = 8;
    else
        neighbours = whole_count(neighbours, 1, 'the connectivity');
        if ~any(neighbours == [4 6 8])
            error('gpulab:call:badArgument', 'the connectivity must be 4, 6 or 8, got %d', neighbours);
        end
    end
    by_branches = neighbours ~= 6 && min(size(x)) > 1 && image_package_is_loaded();
    [labels, count] = gpulab_call('label_regions', x, neighbours, by_branches);
    if by_branches
        [losers, winners] = meetings(x, labels, neighbours);
        [numbers, count] = gpulab_call('merge_branches', count, losers, winners);
        labels = numbers(labels + 1);
    end
end

% Where two branches meet, the package keeps the lower one's number, unless a corner reaches the upper one.
function [losers, winners] = meetings(x, branches, neighbours)
    near = image_shifts(x, false);
    corner = near(-1, -1);
    if neighbours == 4
        at = find(x & near(-1, 0) & near(0, -1) & ~corner);
    else
        at = find(x & near(1, -1) & ~near(0, -1) & (near(-1, 0) | corner));
    end
    [upper, lower] = deal(branches(at), branches(at - size(x, 1) + (neighbours == 8)));
    winners = merge(corner(at), upper, lower);
    losers = upper + lower - winners;
end
