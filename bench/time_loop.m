function [result, seconds, before, busy] = time_loop(name, noise, shrink, runs, contestant)
    % TIME_LOOP  Time RUNS calls of a program of bench/loops, as a CONTESTANT of measure_gpulab runs it.
    %   BUSY holds the seconds until each call returned, and BEFORE is gpulab.stats before the last.
    device = gpuDevice();
    on_device = ~strcmp(contestant, 'octave');
    place = @(x) x;
    if on_device
        place = @gpuArray;
    end
    [work, inputs] = feval(name, @(seed, varargin) place(make(noise, seed, [varargin{:}])), shrink);
    if strcmp(contestant, 'compiled')
        work = gpulab.compile(work);
    elseif strcmp(contestant, 'compiled-step')
        work = str2func([name '_steps']);
    end
    wait(device);
    gpulab.stats('reset_peak');
    [seconds, busy] = deal(zeros(1, runs));
    for k = 1:runs
        result = []; %#ok<NASGU>
        wait(device);
        before = gpulab.stats();
        started = tic();
        result = work(inputs{:});
        busy(k) = toc(started);
        if on_device
            wait(device);
        end
        seconds(k) = toc(started);
    end
end

% The numbers that Maker in loop_tools.py gives the peers.
function values = make(noise, seed, sizes)
    values = repmat(circshift(noise, -100003 * seed), ceil(prod(sizes) / numel(noise)), 1);
    values = reshape(values(1:prod(sizes)), sizes);
end
