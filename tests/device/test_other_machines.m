function tests = test_other_machines()
    % Cards, drivers and layouts of CUDA other than this machine's, with a stand-in for the driver.
    tests = localfunctions();
end

function test_a_card_with_no_memory_pools_holds_arrays_and_gives_them_back()
    output = run_in_octave({'x = gpuArray(magic(30)); assert(gather(x), magic(30));'
                            'clear x; gpuDevice(2); assert(gather(gpuArray(magic(3))), magic(3));'}, ...
                           [with_stand_in_cards(), ' STAND_IN_NO_POOLS=1']);
    assert(regexp(output, 'card \d: 0 users and 0 things left') > 0, output);
end

% Only where CUDA 12 is missing, as a driver for it must then pass over CUDA 13.
function test_a_missing_library_names_the_command_that_fetches_it()
    [output, status] = run_in_octave({'gather(gpuArray(1:3) + 1);', 'gather(fft(gpuArray(1:8)));'}, ...
                                     [with_stand_in_cards(), ' STAND_IN_DRIVER=12020 HOME=/absent']);
    if isempty(strfind(output, 'libnvrtc.so.12')) && ~system('ldconfig -p | grep -q libnvrtc.so.12')
        skip_test('needs a machine without CUDA 12');
    end
    command = regexp(output, '\n +(\S.*gpulab-fetch''?) --cuda 12 compiler', 'tokens', 'once');
    assert(status ~= 0 && ~isempty(command), output);
    [status, output] = system([command{1}, ' --help']);
    assert(status == 0 && ~isempty(strfind(output, 'cusolver')), output);
end

function test_fetch_refuses_what_it_does_not_know()
    fetch = ['"', fullfile(getenv('GPULAB_TEST_BUILD'), 'bin', 'gpulab-fetch'), '"'];
    for bad = {'cufft cudnn', 'no part named ''cudnn'''; '--cuda 11', '12 or 13'; '--cuda', '12 or 13'}'
        [status, output] = system(sprintf('XDG_DATA_HOME="%s" %s %s 2>&1', pwd(), fetch, bad{1}));
        assert(status == 1 && ~isempty(strfind(output, bad{2})) && ~isfolder('gpulab'), output);
    end
end
