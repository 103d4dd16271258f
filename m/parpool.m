function pool = parpool(varargin)
    % PARPOOL  Start workers for parfeval, through mpirun.
    %   P = PARPOOL starts one for each GPU, and PARPOOL(N) starts N, which take the cards in turn.
    %   PARPOOL('Processes', N) and PARPOOL('local', N) do the same. One pool runs at a time.
    %
    %   It lasts until delete(P), until a worker dies, or until this process ends. Workers follow its path and
    %   folder. Each seeds its device with its own index. parfor does not use the pool: it stays serial.
    %   Workers send nothing to each other, so spmdSize is 1 there. After a worker's death, the unfinished
    %   futures fail with gpulab:pool:ended.
    %
    %   Calls and results pass through files in a private folder under TMPDIR. If mpirun spreads the workers
    %   over several machines, as it does in a Slurm allocation, they must all see that folder.
    %
    %   Example:
    %     p = parpool(2);
    %     f = parfeval(p, @(n) gather(sum(rand(n, 1, 'gpuArray'))), 1, 1e6);
    %     total = fetchOutputs(f);
    %     delete(p);
    %
    %   See also gcp, parfeval, parfevalOnAll, parallel.Pool.
    count = size_in(gpulab_texts(varargin));
    folder = tempname();
    if exist('OCTAVE_VERSION', 'builtin')
        folder = make_absolute_filename(folder);
    end
    % The folders are written as numbers, so that no name can become code.
    code = sprintf('addpath(char([%s])); gpulab_worker(char([%s]));', ...
                   sprintf('%d ', double(fileparts(which('gpulab_worker')))), sprintf('%d ', double(folder)));
    command = gpulab_host_command(code);
    gpulab_call('pool_start', count, folder, command{:});
    pool = gcp('nocreate');
end

function count = size_in(inputs)
    if ~isempty(inputs) && ischar(inputs{1}) && any(strcmpi(inputs{1}, {'Processes', 'local'}))
        inputs(1) = [];
    end
    % An idle pool never ends by itself, and spmd blocks never use one.
    needless = {'IdleTimeout', 'SpmdEnabled'};
    while numel(inputs) >= 2 && ischar(inputs{end - 1}) && any(strcmpi(inputs{end - 1}, needless))
        inputs(end - 1:end) = [];
    end
    if isempty(inputs)
        count = max(gpuDeviceCount(), 1);
    elseif isscalar(inputs) && gpulab_is_count(inputs{1}) && inputs{1} > 0
        count = double(inputs{1});
    else
        error('gpulab:call:badArgument', ...
              'parpool: it takes the profile ''Processes'' or ''local'', and a number of workers from 1');
    end
end
