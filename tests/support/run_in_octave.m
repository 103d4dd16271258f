function [output, status] = run_in_octave(code, settings, folder)
    % RUN_IN_OCTAVE  Run lines of code in a new Octave with gpulab loaded, under 'NAME=value ...' settings.
    skip_under_compute_sanitizer();
    if nargin < 3
        folder = 'octave';
    end
    script = [tempname() '.m'];
    write_file(script, sprintf('addpath(fullfile(getenv(''GPULAB_TEST_BUILD''), ''%s''));', folder), ...
               'addpath(fullfile(getenv(''GPULAB_TEST_ROOT''), ''tests'', ''support''));', code{:});
    cleanup = onCleanup(@() delete(script));
    command = sprintf('env %s octave-cli --norc --no-history --quiet "%s" 2>&1', settings, script);
    [status, output] = system(command);
    assert(nargout > 1 || status == 0, 'Octave ended with status %d:\n%s', status, output);
end
