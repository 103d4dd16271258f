function settings = with_stand_in_cards()
    % WITH_STAND_IN_CARDS  The settings under which a new process sees the three cards of stand_in_driver.cpp.
    persistent folder
    if isempty(folder)
        folder = build_driver(tempname(pwd()));
    end
    settings = sprintf('GPULAB_DEVICE=cuda LD_LIBRARY_PATH="%s:$LD_LIBRARY_PATH"', folder);
end

function folder = build_driver(folder)
    % Every other function that the runtime may ask the driver for does nothing, and succeeds.
    runtime = fullfile(getenv('GPULAB_TEST_BUILD'), 'lib', 'libgpulab.so');
    [~, names] = system(sprintf('LC_ALL=C grep -azxE "cu[A-Z][A-Za-z0-9_]+" "%s"', runtime));
    names = unique(strsplit(names(1:end - 1), char(0)));
    rest = fullfile(folder, 'rest.cpp');
    write_file(rest, sprintf('extern "C" __attribute__((weak)) int %s() { return 0; }\n', names{:}));
    source = fullfile(fileparts(mfilename('fullpath')), 'stand_in_driver.cpp');
    driver = fullfile(folder, 'libcuda.so.1');
    [status, output] = system(sprintf('g++ -shared -fPIC -o "%s" "%s" "%s" 2>&1', driver, source, rest));
    assert(status == 0, '%s', output);
    symlink(driver, fullfile(folder, 'libnvidia-ml.so.1'));
end
