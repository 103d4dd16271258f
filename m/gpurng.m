function previous = gpurng(setting, generator)
    % GPURNG  Seed, save and restore the random numbers that are made on the device.
    %   GPURNG(SEED) starts again from a seed between 0 and 2^32 - 1.
    %   GPURNG('default') is GPURNG(0), and GPURNG('shuffle') takes a seed from the clock.
    %   GPURNG(SEED, 'Threefry') names the generator. 'Philox' and 'CombRecursive' get that one too.
    %   S = GPURNG returns the present state, and GPURNG(S) goes back to it.
    %
    %   In Octave, rng(SEED) and rand('state', SEED) seed the device too, until GPURNG has set its state.
    %
    %   Example:
    %     gpurng(1);
    %     x = rand(1, 4, 'gpuArray');
    %
    %   See also gpuArray, parallel.gpu.RandStream.
    if nargin > 1 && ~strcmpi(generator, 'default')
        gpulab_generator_named('gpurng', generator);
    end
    if nargin > 0
        gpulab_global_stream([]);
    end
    if nargin == 0
        state = gpulab_call('gpurng');
    elseif isstruct(setting) && all(isfield(setting, {'Seed', 'State'}))
        state = gpulab_call('gpurng', setting.Seed, setting.State);
    elseif strcmpi(setting, 'default')
        state = gpulab_call('gpurng', 0);
    elseif strcmpi(setting, 'shuffle')
        state = gpulab_call('gpurng', mod(floor(now() * 8.64e7), 2^32));
    else
        state = gpulab_call('gpurng', setting);
    end
    if nargin == 0 || nargout > 0
        previous = struct('Type', 'threefry', 'Seed', uint32(state(1)), 'State', state(2:end));
    end
end
