function tests = test_matlabs_libraries()
    % MATLAB loads its own libstdc++, which is older than the one that gpulab was compiled for, and
    % its own LAPACK.
    tests = localfunctions();
end

function file = built(varargin)
    file = fullfile(getenv('GPULAB_TEST_BUILD'), varargin{:});
end

function test_matlabs_runtime_works_where_octaves_cannot_load()
    skip_under_compute_sanitizer('another libstdc++ cannot be loaded');
    skip_under_address_sanitizer('UBSan''s library needs the new libstdc++');
    source = fullfile(fileparts(mfilename('fullpath')), 'old_host.c');
    headers = built('matlab', 'private', 'c');
    assert(system(sprintf('cc -rdynamic -o old_host "%s" -I"%s" -ldl', source, headers)), 0);
    folder = old_cpp_runtime();
    run_with = @(runtime) system(sprintf('LD_LIBRARY_PATH="%s:$LD_LIBRARY_PATH" ./old_host "%s" 2>&1', ...
                                         folder, runtime));
    [status, output] = run_with(built('lib', 'libgpulab.so'));
    assert(status == 1 && ~isempty(regexp(output, 'GLIBCXX|CXXABI', 'once')), output);
    [status, output] = run_with(built('matlab', 'libgpulab.so'));
    assert(status == 0 && ~isempty(strfind(output, '5 gpulab:size:notSquare')), output);
end

function test_nothing_that_matlab_loads_needs_or_offers_cpp()
    skip_under_address_sanitizer('UBSan''s library needs libstdc++');
    files = {built('matlab', 'libgpulab.so'), built('lib', 'libgpulab_cub.so')};
    for file = files(isfile(files))
        [status, needs] = system(sprintf('ldd "%s"', file{1}));
        assert(status == 0 && isempty(strfind(needs, 'libstdc++')), '%s needs\n%s', file{1}, needs);
    end
    [status, offers] = system(sprintf('nm --dynamic --defined-only "%s"', files{1}));
    assert(status, 0);
    assert(regexprep(offers, '\w+ \w gpulab_\w+\n', ''), '');
end
