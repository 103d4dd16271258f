function tests = test_pointers()
    % Arrays, lib.pointers, libstructs and gpuArrays as pointer arguments, and the mistakes made with them.
    load_sample();
    tests = localfunctions();
end

function need_cpu_device()
    device = gpuDevice();
    if ~strcmp(device.Name, 'CPU')
        skip_test('host code can read a gpuArray only on the CPU device');
    end
end

function assign(object, name, value)
    object.(name) = value; %#ok<STRNU>
end

function test_every_pointer_argument_is_an_output()
    x = [1 2; 3 4];
    assert(call('scale', x, 3, 10), [10 20; 30 4]);
    assert(x, [1 2; 3 4]);
    [same, sum] = call('add_into', 1:3, int8([1 1 1]), 3);
    assert({same, sum}, {single(1:3), single(2:4)});
    assert(call('total', 1:1e5, 1e5), 5000050000);
    refuses('argumentRange', 'got 1.5', 'read_int', [1 1.5]);
    refuses('argumentClass', 'real', 'total', [1i 2], 2);
    refuses('argumentClass', 'cell', 'total', {1, 2}, 2);
    refuses('argumentClass', 'cell', 'same_address', {1, 2});
end

function test_a_dropped_output_warns_once()
    code = 'call(''conjugate'', [1i 2], 2);';
    assert(isempty(evalc('[~] = call(''conjugate'', [1i 2], 2);')));
    assert(isempty(evalc('call(''conjugate'', libpointer(''complexSinglePtr'', 1i), 1);')));
    assert(isempty(evalc('call(''total'', [1 2], 2);')));
    assert(~isempty(regexp(evalc(code), 'conjugate: argument 1 .* Take output 1', 'once')));
    [~, id] = lastwarn();
    assert(id, 'gpulab:ffi:lostOutput');
    assert(isempty(evalc(code)));
end

function test_a_pointer_is_a_handle_changed_in_place()
    p = libpointer('doublePtr', [1 2; 3 4]);
    holder.copy = p;
    assert(call('scale', p, 4, 2), [2 4; 6 8]);
    holder.copy.Value(end) = 0;
    assert(p.Value, [2 4; 6 0]);
    assert({class(p), p.DataType, isNull(p), p.isNull(), get(p, 'Value')}, ...
           {'lib.pointer', 'doublePtr', false, false, p.Value});
    address = uint64(p);
    set(p, 'Value', 5:8);
    assert(uint64(p) == address && call('total', p, 4) == 26);
    p.Value = 1:100;
    assert(call('total', holder.copy, 100), 5050);
    assert(~isempty(strfind(evalc('p'), 'doublePtr')));
    assert_error(@() p.Size, 'gpulab:ffi:noSuchField', 'Size');
    assert_error(@() libpointer('dubblePtr'), 'gpulab:ffi:unknownType', 'dubblePtr');
    assert_error(@() libpointer('uint8Ptr', 256), 'gpulab:ffi:argumentRange', 'uint8Ptr');
end

function test_types_must_agree_unless_one_is_void()
    p = libpointer('voidPtr', single([1 2]));
    call('add_into', p, p, 2);
    assert({p.Value, p.DataType}, {single([2 4]), 'voidPtr'});
    refuses('argumentClass', 'singlePtr', 'total', libpointer('singlePtr', 1), 1);
    setdatatype(p, 'uint8Ptr');
    assert(p.Value, typecast(single([2 4]), 'uint8'));
    assert_error(@() reshape(p, 3, 3), 'gpulab:ffi:outOfBounds', '8 bytes');
    assert_error(@() reshape(p, -1, 3), 'gpulab:ffi:argumentRange', 'negative');
end

function test_adding_moves_by_elements_and_keeps_the_memory()
    p = libpointer('doublePtr', 1:5);
    q = p + 3;
    q.Value = [40 50];
    assert(p.Value, [1 2 3 40 50]);
    assert(q + -3 == p);
    clear p;
    libpointer('doublePtr', zeros(1, 5));
    assert(q.Value, [40 50]);
    assert_error(@() q + 3, 'gpulab:ffi:outOfBounds', 'outside');
    assert_error(@() assign(q, 'Value', 1:3), 'gpulab:ffi:outOfBounds', '16 bytes');
end

function test_a_returned_pointer_needs_a_size()
    p = call('static_numbers');
    assert_error(@() p.Value, 'gpulab:ffi:unknownSize', 'setdatatype');
    reshape(p, 2, 3);
    assert(p.Value, [1 3 5; 2 4 6]);
    p.setdatatype('doublePtr', 1, 2);
    p.Value = [10 20];
    assert(call('total', call('static_numbers'), 3), 33);
    assert(gather(gpuArray(p)), [10 20]);
end

function test_a_pointer_into_an_argument_keeps_it_alive()
    p = call('same_address', [1 2 3]);
    call('same_address', [7 8 9]);
    setdatatype(p, 'doublePtr');
    assert(p.Value, [1 2 3]);
    large = (1:1e5) + 0.5;
    p = call('same_address', large);
    setdatatype(p, 'doublePtr', 1, 1);
    assert_error(@() assign(p, 'Value', 0), 'gpulab:ffi:readOnly', 'const');
    refuses('readOnly', 'const', 'scale', p, 1, 0);
    assert(large(1), 1.5);
end

function test_a_pointer_is_promoted_and_updated()
    for type = {'doublePtr', 'voidPtr', 'doublePtrPtr', 'voidPtrPtr'}
        p = libpointer(type{1});
        assert(isNull(p));
        call('make_numbers', p, 4);
        assert(~isNull(p) && call('total', p, 4) == 10);
        call('release', p);
    end
    p = call('make_numbers', [], 3);
    reshape(p, 1, 3);
    assert(p.Value, 1:3);
    call('release', p);
    p = libpointer('doublePtrPtr', [7 8]);
    assert(p.Value, [7 8]);
    call('make_numbers', p, 2);
    setdatatype(p, 'doublePtr', 1, 2);
    assert(p.Value, 1:2);
    call('release', p);
    name = libpointer('stringPtrPtr');
    call('name_of', name);
    assert(name.Value, {'sample'});
end

function test_tables_of_pointers()
    rows = {libpointer('doublePtr', [1 2]), [10 20]};
    assert(call('sum_of_firsts', rows, 2), 11);
    assert(call('sum_of_firsts', libpointer('doublePtrPtr', rows), 2), 11);
    assert(call('sum_of_firsts', [5 6], 1), 5);
end

function test_a_libstruct_is_changed_in_place()
    s = libstruct('shape_t', struct('name', 'box'));
    s.inner.weight = 3;
    s.grid(1, 2) = 1;
    s.corners(2).y = 9;
    s.label = 'kept alive';
    s.next = libstruct('shape');
    call('grow_shapes', s, 1);
    assert({s.name, s.inner.weight, s.grid(1, 2), s.corners(2).y}, {'Box', 6, int16(101), single(10)});
    assert({class(s), structsize(s), s.label, call('chain_length', s)}, {'lib.shape', 88, 'kept alive', 2});
    assert(fieldnames(s), fieldnames(get(s)));
    assert_error(@() assign(s, 'id', 0.5), 'gpulab:ffi:argumentRange', 'id');
    assert_error(@() assign(s, 'colour', 1), 'gpulab:ffi:noSuchField', 'colour');
    assert(s.id, int64(1));
    number = libstruct('number');
    number.real = 1;
    number.whole = 0;
    assert(number.real, single(0));
    assert_error(@() libstruct('counter_t'), 'gpulab:ffi:unknownType', 'counter_t');
end

function test_a_returned_struct_pointer_shows_its_fields()
    p = call('static_shape');
    assert({p.Value.name, p.Value.label}, {'static', 'label'});
    p.Value.inner.weight = 2;
    assert(call('static_shape').Value.inner.weight, 2);
end

function test_handles()
    counter = libpointer('counter_t');
    refuses('nullHandle', 'argument 1', 'counter_add', counter, 1, 0);
    refuses('nullHandle', 'argument 1', 'counter_add', [], 1, 0);
    assert(call('counter_count', 0), -1);
    assert(~call('counter_create', counter));
    [~, ~, ~, sum] = call('counter_add', counter, 5, 0);
    assert(sum, int32(5));
    refuses('argumentClass', 'otherPtr', 'counter_count', call('other_create'));
    refuses('argumentClass', 'a handle', 'counter_count', 12345);
    assert_error(@() counter.Value, 'gpulab:ffi:unknownSize', 'handle');
    assert(~call('counter_destroy', counter));
end

function test_a_pointer_from_an_unloaded_library_is_refused()
    loadlibrary('libsample', sample_file('sample.h'), 'alias', 'brief');
    numbers = calllib('brief', 'static_numbers');
    reshape(numbers, 1, 2);
    own = libpointer('doublePtr', 1);
    calllib('brief', 'scale', own, 1, 2);
    unloadlibrary brief;
    assert_error(@() numbers.Value, 'gpulab:ffi:unloaded', 'brief');
    refuses('unloaded', 'brief', 'total', numbers, 1);
    assert(own.Value, 2);
end

function test_bad_addresses_are_errors()
    assert_error(@() libpointer('doublePtr').Value, 'gpulab:ffi:nullPointer', 'null');
    p = call('unreadable');
    assert_error(@() p.Value, 'gpulab:ffi:devicePointer', 'device memory');
    setdatatype(p, 'doublePtr', 1, 2);
    assert_error(@() p.Value, 'gpulab:ffi:devicePointer', 'device memory');
    assert_error(@() assign(p, 'Value', [1 2]), 'gpulab:ffi:devicePointer', 'device memory');
    refuses('fault', 'bad address', 'total', p, 2);
    refuses('fault', 'null pointer', 'read_int', []);
    refuses('fault', 'divided by zero', 'divide', 1, 0);
    assert(call('read_int', 4), 4);
end

function test_too_large_a_count_is_an_error()
    refuses('overrun', 'holds 24 bytes', 'scale', 1:3, 4, 2);
    refuses('overrun', 'holds 24 bytes', 'scale', 1:3, 1e9, 2);
    refuses('overrun', 'holds 16 bytes', 'total', libpointer('doublePtr', 1:2), 3);
end

function test_pointers_are_saved_as_null()
    p = libpointer('doublePtr', 1); %#ok<NASGU>
    after = 2; %#ok<NASGU>
    for format = {'-text', '-binary', '-hdf5'}
        save(format{1}, 'saved', 'p', 'after');
        loaded = load('saved');
        assert(isNull(loaded.p) && loaded.after == 2);
        loaded.p.Value = 1;
    end
end

function test_a_const_gpu_array_is_not_copied()
    x = gpuArray(1:1000) + 1;
    gpulab.eval(x);
    [change, outputs] = counted(@() nthargout(1:2, @call, 'same_address', x));
    assert([change.launches, change.peak_bytes, change.downloaded_bytes], [0 0 0]);
    assert(gather(outputs{2}), 2:1001);
    assert(outputs{1} == call('same_address', reshape(x, 10, 100)));
    assert_error(@() outputs{1}.Value, 'gpulab:ffi:devicePointer', 'gather');
end

function test_a_written_gpu_array_leaves_its_sharers_alone()
    need_cpu_device();
    x = gpuArray([1 2; 3 4]);
    [twin, pending] = deal(x, x + 1);
    y = call('scale', x, 4, 10);
    assert(class(y), 'gpuArray');
    assert({gather(y + 1), gather(x), gather(twin), gather(pending)}, ...
           {[11 21; 31 41], [1 2; 3 4], [1 2; 3 4], [2 3; 4 5]});
    [~, z] = call('add_into', gpuArray(single(1:3)), zeros(1, 3, 'single', 'gpuArray'), 3);
    assert(gather(z + 1), single(2:4));
end

function test_a_gpu_array_is_not_converted()
    refuses('argumentClass', 'double data', 'total', gpuArray(single(1:3)), 3);
    refuses('argumentClass', 'complex single data', 'conjugate', gpuArray(single(1:3)), 3);
    refuses('argumentClass', 'libpointer', 'double_span', struct('data', gpuArray(single(1:3)), 'count', 3));
end

function test_assigning_to_a_device_pointer_keeps_its_address()
    p = libpointer('singlePtr', gpuArray(single(1:3)));
    address = uint64(p);
    p.Value = [4 5 6];
    assert(gather(p), single(4:6));
    p.Value = gpuArray(p) * 2;
    assert({gather(p), uint64(p)}, {single([8 10 12]), address});
    assert_error(@() assign(p, 'Value', 1:4), 'gpulab:ffi:outOfBounds', '12 bytes');
    assert_error(@() assign(libpointer('doublePtr', 1), 'Value', gpuArray(1)), 'gpulab:ffi:argumentClass', ...
                 'gather');
end

function test_a_library_from_mexcuda_takes_gpu_arrays()
    write_file('twice.h', 'void twice(float* x, int n);');
    write_file('twice.cu', '__global__ void run(float* x) { x[threadIdx.x] *= 2; }', ...
               'extern "C" void twice(float* x, int n) { run<<<1, n>>>(x); }');
    mexcuda('-silent', '-shared', 'twice.cu');
    loadlibrary('twice');
    x = gpuArray(single(1:4));
    assert(gather(calllib('twice', 'twice', x, 3) + x), single([3 6 9 8]));
end

function test_a_libpointer_keeps_device_memory_in_place()
    need_cpu_device();
    x = gpuArray(single(1:4));
    p = libpointer('singlePtr', x);
    before = gpuArray(p);
    call('double_span', struct('data', p + 2, 'count', 2));
    assert({gather(p), gather(before), gather(x)}, {single([1 2 6 8]), single(1:4), single(1:4)});
    assert_error(@() p.Value, 'gpulab:ffi:devicePointer', 'gather');
    reset(gpuDevice());
    refuses('freed', 'reset', 'add_into', p, p, 1);
end
