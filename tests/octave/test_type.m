function tests = test_type()
    % gpuArray as a native type of the interpreter.
    tests = localfunctions();
end

function test_queries_answer_as_for_the_host_array_and_move_nothing()
    queries = {@size, @numel, @ndims, @length, @isempty, @isreal, @iscomplex, @isnumeric, @islogical, ...
               @isfloat, ...
               @isinteger, @isvector, @isscalar, @underlyingType, @sizeof, @(x) size(x, 2), ...
               @(x) isa(x, 'float')};
    for kind = {'logical', 'uint16', 'single', 'complex'}
        host = sample(kind{1}, 2, 3, 4);
        x = gpuArray(host);
        [change, answers] = counted(@() cellfun(@(query) query(x), queries, 'UniformOutput', false));
        assert(answers, cellfun(@(query) query(host), queries, 'UniformOutput', false));
        assert(change.downloaded_bytes, 0);
        assert(class(x), 'gpuArray');
    end
end

function test_conditions()
    for value = {1, 0, [1 2], [1 0], [], 1i, int8([3 3])}
        taken = [false false];
        if gpuArray(value{1})
            taken(1) = true;
        end
        if value{1}
            taken(2) = true;
        end
        assert(taken(1), taken(2));
    end
    x = gpuArray(3);
    while x > 0 && true
        x = x - 1;
    end
    assert(gather(x), 0);
    assert_error(@() gpuArray(NaN) || false, 'gpulab:value:nanToLogical');
end

function branch = chosen_by(value)
    switch value
        case 2
            branch = 1;
        case {3, 4}
            branch = 2;
        otherwise
            branch = 3;
    end
end

function test_switch()
    for value = {2, single(4), int8(3), 5, NaN, [2 2], []}
        assert(chosen_by(gpuArray(value{1})), chosen_by(value{1}));
    end
    assert(chosen_by(gpuArray(sparse(3))), 2);
    for name = {'any', 'all'}
        answer = cellfun(name{1}, {gpuArray([1 0; 1 1])}, 'UniformOutput', false);
        assert(gather(answer{1}), feval(name{1}, [1 0; 1 1]));
    end
end

function test_loops_over_columns_and_ranges()
    total = 0;
    for column = gpuArray([1 2; 3 4])
        total = total + column;
    end
    for k = 1:gpuArray(3)
        total = total + k;
    end
    assert(gather(total), [9; 13]);
end

function test_octaves_own_operators()
    x = gpuArray([1 2]);
    kept = x;
    eval('x += 1; x++; x .*= x; x(2) -= 1; x--;');
    assert({gather(x), gather(kept)}, {[8 14], [1 2]});
end

function test_methods_dispatch_on_any_argument_and_through_handles()
    x = gpuArray([1 5]);
    assert(gather(max(3, x)), [3 5]);
    assert(gather(feval(@mean, x)), 3);
    assert(cellfun(@gather, cellfun(@sum, {x, 2 * x}, 'UniformOutput', false)), [6 12]);
end

function test_methods_survive_every_clear_and_octave_exits_cleanly()
    code = {'global kept; kept = gpuArray([1 2]) + 1;'
            'clear -f; clear classes; clear all; clear -all; clear gpulab_call'
            'x = gpuArray([1 2]); assert(gather(sum(x) + zeros(1, ''gpuArray'')), 3);'
            'gpulab.eval(x); pending = x * 2; holder = @() pending; device = gpuDevice();'};
    run_in_octave(code, '');
end

function test_loading_is_silent_and_starts_no_device()
    assert(run_in_octave({'assert(sum(zeros(2)), [0 0]);'}, 'GPULAB_DEVICE=nonsense'), '');
end

function test_containers_hold_it()
    x = gpuArray([1 2]);
    holder = struct('field', x);
    cells = [{1}, x];
    assert(isgpuarray(holder.field) && isgpuarray(cells{2}));
    [first, second, third] = gather(x, 'text', x + 1);
    assert({first, second, third}, {[1 2], 'text', [2 3]});
    [first, second] = gather({1}, x);
    assert({first, second}, {{1}, [1 2]});
end

function test_pieces_unpack_straight_from_the_call()
    x = gpuArray([4 5 6]);
    for call = {'num2cell(x)', 'mat2cell(x, 1, [1 1 1])', 'cellslices(x, 1:3, 1:3)'}
        eval(['[a, b, c] = ' call{1} '{:};']);
        assert(isgpuarray(c));
        assert(gather([a b c]), [4 5 6]);
    end
    fail('[a, b] = num2cell(x)', 'element number 2 undefined');
end

function test_it_prints_as_the_host_array_does()
    for value = {[1.5 2; 3 4], 7, int8([1 2]), 1 + 2i, [], true(2), ones(2, 2, 2)}
        x = value{1}; %#ok<NASGU>
        expected = evalc('x, disp(x), s.x = x');
        x = gpuArray(value{1}); %#ok<NASGU>
        assert(evalc('x, disp(x), s.x = x'), expected);
    end
    x = gpuArray([1.5 2]);
    assert({sprintf('%g ', x), num2str(x), mat2str(x)}, {'1.5 2 ', num2str([1.5 2]), '[1.5 2]'});
end

function test_what_cannot_go_to_the_device_is_named()
    assert_error(@() gpuArray({1}), 'gpulab:value:unsupported', 'cell');
    assert_error(@() gpuArray(struct()), 'gpulab:value:unsupported', 'struct');
    assert_error(@() gpuArray('text'), 'gpulab:value:unsupported', 'text');
    assert_error(@() gpuArray(@sin), 'gpulab:value:unsupported', 'function handle');
    assert_error(@() subsasgn(gpuArray(1), substruct('()', {1}), {2}), 'gpulab:value:unsupported', 'cell');
end

function test_errors_name_their_cause_and_lose_nothing()
    x = gpuArray(ones(3, 4));
    assert_error(@() x + ones(5, 2), 'gpulab:size:mismatch', 'plus', '3x4', '5x2');
    assert_error(@() x * x, 'gpulab:size:mismatch', 'mtimes', '3x4', '.*');
    assert_error(@() x(2, 5), 'gpulab:index:outOfRange', 'subscript 5', '3x4');
    assert_error(@() sum(x, 1, 2, 3, 4), 'gpulab:call:argumentCount', 'sum');
    evalc('try, [x; ones(1, 2)]; end');
    assert(~isempty(strfind(lastwarn(), '3x4 and 1x2')));
    assert(gather(x), ones(3, 4));
end

function test_errors_name_the_function_that_was_called()
    for name = {'max', 'min', 'complex', 'pow2'}
        assert_error(@() feval(name{1}, gpuArray(1:3), 1:4), 'gpulab:size:mismatch', [name{1} ': sizes']);
    end
    assert_error(@() max(gpuArray(int8(1)), int16(1)), 'gpulab:type:mismatch', 'max: cannot');
end

function test_a_reset_takes_the_data_and_keeps_the_size()
    stored = gpuArray([1 2 3]);
    pending = sum(stored) + stored;
    reset(gpuDevice());
    assert([existsOnGPU(stored), existsOnGPU(pending)], [false false]);
    assert(size(pending), [1 3]);
    assert_error(@() gather(stored), 'gpulab:array:reset');
    assert_error(@() pending + 1, 'gpulab:array:reset');
    assert(gpulab.stats().bytes_in_use, 0);
    assert(gather(gpuArray([1 2]) + 1), [2 3]);
end

function test_the_device_describes_itself()
    device = gpuDevice();
    assert(ischar(device.Name) && device.AvailableMemory > 0 && device.AvailableMemory <= device.TotalMemory);
    assert_error(@() gpuDevice(9), 'gpulab:device:badIndex');
    run_in_octave({'assert(gpuDeviceCount() == 1 && canUseGPU());'}, 'GPULAB_DEVICE=cpu');
    code = {'assert(gpuDeviceCount() == 0 && ~canUseGPU()); assert(gather(gpuArray([1 2]) + 1), [2 3]);'};
    notice = run_in_octave(code, '-u GPULAB_DEVICE CUDA_VISIBLE_DEVICES=-1');
    assert(~isempty(strfind(notice, 'CPU')) && nnz(notice == newline()) == 1, notice);
end
