classdef RandStream < handle
    % RANDSTREAM  A stream of random numbers on the device.
    %   S = parallel.gpu.RandStream(TYPE, 'Seed', SEED) makes one for rand(S, ...), randn(S, ...),
    %   randi(S, ...) and randperm(S, ...), which give gpuArrays. reset(S) or reset(S, SEED) starts it again.
    %   S.State saves and restores its place, and S.Substream = K goes to the start of part K.
    %   [S1, S2, ...] = parallel.gpu.RandStream.create(TYPE, 'NumStreams', N) makes independent streams. It
    %   also takes 'StreamIndices' and 'CellOutput'.
    %   parallel.gpu.RandStream.setGlobalStream(S) makes rand(..., 'gpuArray') and its kin draw from S, and
    %   getGlobalStream gives the stream that they draw from.
    %
    %   TYPE is 'Threefry', 'Philox' or 'CombRecursive'. Each picks other sequences of gpulab's one generator,
    %   so the values are not MATLAB's. 'NormalTransform' is kept, and changes no value.
    %
    %   Example:
    %     s = parallel.gpu.RandStream('Threefry', 'Seed', 1);
    %     x = rand(s, 1, 4);
    %
    %   See also gpurng.

    properties (SetAccess = private)
        Type
        Seed = 0
        NumStreams = 1
        StreamIndex = 1
    end

    properties
        NormalTransform = 'BoxMuller'
    end

    properties (Dependent)
        State
        Substream
    end

    properties (Access = private)
        Part = 1
        Place  % as the runtime holds it: the generator's key, then the draws made
        IsGlobal = false  % then the runtime has the place
    end

    methods

        function stream = RandStream(type, varargin)
            if nargin == 0
                type = '';
            end
            stream.Type = gpulab_generator_named('RandStream', type);
            options = read_options(varargin, {'Seed', 0; 'NormalTransform', 'BoxMuller'});
            if ~any(strcmpi(options.NormalTransform, {'BoxMuller', 'Inversion'}))
                error('gpulab:call:badOption', 'RandStream: NormalTransform is BoxMuller or Inversion');
            end
            stream.NormalTransform = char(options.NormalTransform);
            reset(stream, options.Seed);
        end

        function reset(stream, seed)
            if nargin > 1
                if strcmpi(seed, 'shuffle')
                    seed = mod(floor(now() * 8.64e7), 2^32);
                end
                stream.Seed = whole_number(seed, 0, 2^32 - 1, 'the seed');
            end
            stream.Substream = 1;
        end

        function part = get.Substream(stream)
            part = stream.Part;
        end

        % An odd step gives each part of each stream a key of its own.
        function set.Substream(stream, part)
            stream.Part = whole_number(part, 1, floor(2^30 / stream.NumStreams), 'Substream');
            [~, kind] = gpulab_generator_named('RandStream', stream.Type);
            steps = (kind - 1) * 2^30 + (stream.Part - 1) * stream.NumStreams + stream.StreamIndex - 1;
            key = mod(uint64(stream.Seed) + uint64(steps) * uint64(2246822519), uint64(2^32));
            stream.State = [double(key), 0];
        end

        function state = get.State(stream)
            state = stream.Place;
            if stream.IsGlobal
                state = gpulab_call('gpurng');
            end
        end

        function set.State(stream, state)
            if ~(isa(state, 'double') && any(numel(state) == [2 4]) && all(state >= 0 & mod(state, 1) == 0))
                error('gpulab:call:badArgument', 'RandStream: State must be one that a stream gave');
            end
            stream.Place = state;
            if stream.IsGlobal
                gpulab_call('gpurng', state(1), state(2:end));
            end
        end

        function values = rand(stream, varargin)
            values = draw(stream, @() gpuArray.rand(varargin{:}));
        end

        function values = randn(stream, varargin)
            values = draw(stream, @() gpuArray.randn(varargin{:}));
        end

        function values = randi(stream, varargin)
            values = draw(stream, @() gpuArray.randi(varargin{:}));
        end

        function values = randperm(stream, varargin)
            values = draw(stream, @() gpuArray.randperm(varargin{:}));
        end

    end

    methods (Hidden)

        function leave_runtime(stream)
            stream.Place = stream.State;
            stream.IsGlobal = false;
        end

    end

    methods (Access = private)

        function values = draw(stream, make)
            if stream.IsGlobal
                values = make();
                return
            end
            follows_host = gpulab_call('follows_host');
            outer = gpulab_call('gpurng', stream.Place(1), stream.Place(2:end));
            restore = onCleanup(@() cellfun(@(step) gpulab_call(step{:}), ...
                                            {{'gpurng', outer(1), outer(2:end)}, ...
                                             {'follows_host', follows_host}}, 'UniformOutput', false));
            values = make();
            stream.Place = gpulab_call('gpurng');
        end

    end

    methods (Static)

        function varargout = create(type, varargin)
            options = read_options(varargin, {'Seed', 0; 'NormalTransform', 'BoxMuller'; 'NumStreams', 1
                                              'StreamIndices', []; 'CellOutput', false});
            count = whole_number(options.NumStreams, 1, 2^30, 'NumStreams');
            indices = options.StreamIndices;
            if isempty(indices)
                indices = 1:count;
            end
            varargout = cell(1, numel(indices));
            for k = 1:numel(indices)
                stream = parallel.gpu.RandStream(type, 'Seed', options.Seed, ...
                                                 'NormalTransform', options.NormalTransform);
                options.Seed = stream.Seed;
                stream.NumStreams = count;
                stream.StreamIndex = whole_number(indices(k), 1, count, 'each of StreamIndices');
                reset(stream);
                varargout{k} = stream;
            end
            if options.CellOutput
                varargout = {varargout};
            end
        end

        function stream = getGlobalStream()
            stream = gpulab_global_stream();
            state = gpulab_call('gpurng');
            if isempty(stream) || stream.Place(1) ~= state(1)
                stream = parallel.gpu.RandStream('Threefry', 'Seed', state(1));
                stream.IsGlobal = true;
                gpulab_global_stream(stream);
            end
        end

        function previous = setGlobalStream(stream)
            if ~isa(stream, 'parallel.gpu.RandStream')
                error('gpulab:call:badArgument', 'setGlobalStream: takes a stream, not a %s', class(stream));
            end
            replaced = parallel.gpu.RandStream.getGlobalStream();
            gpulab_global_stream(stream);
            stream.IsGlobal = true;
            stream.State = stream.Place;
            if nargout > 0
                previous = replaced;
            end
        end

        function list()
            fprintf('Threefry, Philox and CombRecursive pick sequences of one generator, Threefry4x64-20.\n');
        end

    end
end

function options = read_options(given, defaults)
    options = cell2struct(defaults(:, 2), defaults(:, 1));
    for k = 1:2:numel(given)
        name = defaults(strcmpi(given{k}, defaults(:, 1)), 1);
        if isempty(name) || k == numel(given)
            error('gpulab:call:badOption', 'RandStream: the options are %s, each with a value', ...
                  strjoin(defaults(:, 1)', ', '));
        end
        options.(name{1}) = given{k + 1};
    end
end

function number = whole_number(value, least, most, what)
    if ~(isnumeric(value) && isscalar(value) && isreal(value) && value >= least && value <= most) || ...
            mod(value, 1) ~= 0
        error('gpulab:call:badArgument', 'RandStream: %s must be a whole number from %d to %d', ...
              what, least, most);
    end
    number = double(gather(value));
end
