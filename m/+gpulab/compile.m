function compiled = compile(action)
    % COMPILE  Run a function of gpuArrays without the interpreter.
    %   G = GPULAB.COMPILE(@F) returns a handle that gives what F gives, with less work for the host. F may be
    %   one step of a loop, or hold the whole loop. Its arguments may change freely from call to call, and an
    %   edit takes effect at the next one.
    %
    %   F may be a function in a file, a local or an anonymous function, or one typed at Octave's prompt, with
    %   any number of inputs and outputs. It may take gpuArrays, host values, handles, kernels, and structs
    %   and cells of them. Errors, Ctrl-C and a lack of memory act as in a plain run, and cost no data.
    %
    %   If F reads a global, a persistent, the clock, a file or a host random number, or prints or plots, it
    %   runs plainly instead, with one warning that names the line. A line that is never reached does not
    %   count. WARNING('error', 'gpulab:compile:plain') makes that warning an error.
    %
    %   The records of compiled functions take at most about 64 MiB of the host's memory, and are then
    %   dropped. gpulab.stats counts the records and their replays.
    %
    %   Example:
    %     smooth = gpulab.compile(@(u, rate) u + rate * (circshift(u, 1) + circshift(u, -1) - 2 * u));
    %     u = rand(1000, 1, 'gpuArray');
    %     for t = 1:100
    %         u = smooth(u, 0.25 / t);
    %     end
    %
    %   See also pagefun, gpulab.profile, gpuArray.
    if nargin < 1 || ~isa(action, 'function_handle')
        error('gpulab:call:badArgument', ...
              'gpulab.compile: needs a function handle, as in gpulab.compile(@step)');
    end
    number = gpulab_call('number_compiled');
    compiled = gpulab_compiled_handle(number, action, ...
                                      @(varargin) gpulab_run_compiled(number, action, varargin{:}));
end
