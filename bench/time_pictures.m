function time_pictures(counts)
    % TIME_PICTURES  Print how long an update and its snapshot take, for each kind of picture of noise.
    if nargin < 1
        counts = [1e6 1e7 1e8];
    end
    shapes = {'image', @(n) round(sqrt([n n]))
              'surface', @(n) round(sqrt([n n]))
              'points', @(n) [round(n / 3), 3]
              'line', @(n) [n 1]};
    for count = counts
        for shape = shapes'
            x = rand(shape{2}(count), 'single', 'gpuArray');
            v = gpulab.view(x, shape{1}, 'Visible', false);
            started = tic();
            update(v, x);
            snapshot(v);
            fprintf('%8.1f ms  %s of %g values\n', 1000 * toc(started), shape{1}, count);
            close(v);
        end
    end
end
