function tests = test_saving_safely()
    % A save that fails leaves the old file, and one that succeeds keeps its links and permissions.
    tests = localfunctions();
end

function test_an_array_that_cannot_be_read_leaves_the_old_file()
    good = gpuArray(1:3);
    save('saved', 'good');
    before = fileread('saved');
    pending = {-good}; %#ok<NASGU>
    gpulab_call('refuse_allocations', 0, 2^40);
    restore = onCleanup(@() gpulab_call('refuse_allocations', 0, 0));
    for format = {'-text', '-v7', '-hdf5'}
        try
            save(format{1}, 'saved', 'good', 'pending');
            error('save raised nothing');
        catch problem
            assert(problem.identifier, 'gpulab:device:outOfMemory');
        end
        assert(fileread('saved'), before);
        assert(isgpuarray(good));
    end
end

function test_a_save_that_octave_refuses_part_way_leaves_the_old_file()
    first = gpuArray(1:1000); %#ok<NASGU>
    % Octave 11 writes the first two in most formats.
    write_file('@Unwilling/Unwilling.m', 'function made = Unwilling()', ...
               'made = class(struct(), ''Unwilling'');');
    write_file('@Unwilling/saveobj.m', 'function made = saveobj(made)', 'error(''no'');');
    rehash();
    last = {containers.Map(), @sin, Unwilling()}; %#ok<NASGU>
    warning('off', 'Octave:classdef-to-struct');
    folder = ['a [b] ', char([195 169])];
    mkdir(folder);
    setenv('HOME', pwd());
    for options = {{'-text'}, {'-binary'}, {'-v7'}, {'-zip'}, {'-append'}, {'-append', '-zip'}}
        save(options{1}{:}, ['~/' folder '/kept'], 'first');
        before = fileread([folder '/kept']);
        for name = {'kept', 'new'}
            failed = false;
            evalc('save(options{1}{:}, [''~/'' folder ''/'' name{1}], ''first'', ''last'')', ...
                  'failed = true;');
            assert(failed);
        end
        assert(fileread([folder '/kept']), before);
        assert(readdir(folder), {'.'; '..'; 'kept'});
        unlink([folder '/kept']);
    end
end

function test_a_whole_workspace_in_a_folder_named_like_a_pattern()
    mkdir('run[1]');
    cd('run[1]');
    back = onCleanup(@() cd(fileparts(pwd())));
    save_all(7);
    assert(load('saved'), struct('x', 7));
end

function save_all(x) %#ok<INUSD>
    save('saved');
end

function test_links_and_permissions_are_kept()
    x = gpuArray(1:3);
    write_file('real', repmat('long', 1, 1000));
    symlink('real', 'soft');
    symlink('later', 'dangling');
    assert(system('chmod 640 real'), 0);
    save('soft', 'x');
    save('dangling', 'x');
    assert(S_ISLNK(lstat('soft').mode) && S_ISLNK(lstat('dangling').mode));
    assert(stat('real').modestr(1:10), '-rw-r-----');
    assert({gather(load('real').x), gather(load('later').x)}, {1:3, 1:3});
    link('real', 'hard');
    for x = {1:5000, 7}
        save('real', 'x');
        assert(load('hard').x, x);
    end
end

% A limit on the size of files stands for the full disk. Octave itself says nothing of either.
function test_a_full_disk_is_an_error_and_leaves_the_old_file()
    run_in_octave({'small = 1; large = gpuArray(rand(300));'
                   'for f = {''-text'', ''-binary'', ''-v7'', ''-zip'', ''-append''}'
                   '  save(f{1}, ''kept'', ''small''); before = fileread(''kept''); id = '''';'
                   '  try, save(f{1}, ''kept'', ''large''); catch problem, id = problem.identifier; end'
                   '  assert(id, ''gpulab:file:cannotWrite''); assert(fileread(''kept''), before);'
                   'end'
                   'assert(~isempty(gpulab_write_text(''kept'', blanks(2e5))));'
                   'assert(fileread(''kept''), before);'}, 'prlimit --fsize=100000');
end

function test_an_interrupt_leaves_the_old_file()
    mkdir('@Slow');
    write_file('@Slow/Slow.m', 'function slow = Slow()', 'slow = class(struct(), ''Slow'');');
    write_file('@Slow/saveobj.m', 'function slow = saveobj(slow)', 'kill(getpid(), SIG().INT); pause(60);');
    write_file('kept', 'old');
    [output, ~] = run_in_octave({'a = gpuArray(1:9000); b = Slow();'
                                 'unwind_protect, save -v6 kept a b; disp(''not interrupted'');'
                                 'unwind_protect_cleanup, disp(class(a)); end_unwind_protect'}, '');
    assert(strtrim(output), 'gpuArray');
    assert(fileread('kept'), sprintf('old\n'));
    assert(isempty(glob('.gpulab-*')));
end
