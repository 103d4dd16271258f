function tests = test_mxgpu()
    % The mxGPU API, through the MEX file that probe.cu builds.
    mexcuda('-silent', source_file('probe.cu'));
    tests = localfunctions();
end

function test_loads_gpulab_when_it_is_first_used()
    assert(probe('download', 1:3), 1:3);
    assert(probe('init'), 0);
end

function test_every_class_and_shape_passes_through()
    values = {true(2, 3), int8(-5), int16([1 2]), int32([1; 2]), intmin('int64'), uint8(ones(2, 3, 4)), ...
              uint16(7), uint32([]), intmax('uint64'), single([1.5, 2i]), zeros(0, 3), [1 + 2i, 3]};
    for k = 1:numel(values)
        value = values{k};
        check(probe('share', gpuArray(value)), value);
        check(probe('share', value), value);
        assert(probe('download', {gpuArray(value)}), value);
        [like, count, is_complex] = probe('describe', gpuArray(value));
        assert({size(like), count, is_complex}, {size(value), numel(value), ~isreal(value)});
        assert(isa(like, class(value)) || islogical(value));
        created = probe('create like', value, uint64([2 3 1]));
        check(created, cast(zeros(2, 3), class(value)));
        [~, ~, is_complex] = probe('describe', created);
        assert(is_complex, ~isreal(value));
    end
end

function test_nothing_is_copied()
    x = gpuArray(rand(300));
    before = gpulab.stats();
    y = probe('share', x);
    after = gpulab.stats();
    assert(after, before);
    assert([probe('same', x, y), probe('same', x, x + 0)], [true, false]);
end

function test_a_sparse_matrix_is_known_and_lends_no_data()
    s = sparse([0 2 0; 3i 0 0]);
    assert([probe('is sparse', gpuArray(s)), probe('is sparse', s), probe('is sparse', full(s))], ...
           [true true false]);
    check(probe('share', gpuArray(s)), s);
    [like, count, is_complex] = probe('describe', s);
    assert({size(like), count, is_complex}, {[2 3], 6, true});
    assert_error(@() probe('increment', real(s)), 'gpulab:kernels:sparse', 'full(x)');
end

function test_complex_parts()
    z = gpuArray([1 + 2i, 3 - 4i]);
    check(probe('real', z), [1 3]);
    check(probe('imag', z), [2 -4]);
    check(probe('imag', gpuArray(int8([1 2]))), int8([0 0]));
    check(probe('complex', [1 3], [2 -4]), gather(z));
    assert(~isreal(probe('share', complex([1 2], 0))));
    assert(~isreal(probe('download', complex(gpuArray([1 2])))));
    assert_error(@() probe('complex', [1 3], 2), 'gpulab:mex:badParts', 'one size');
end

function test_sizes()
    check(probe('create like', 1, uint64(3)), zeros(3, 1));
    check(probe('resize', 1:6, uint64([3 2])), reshape(1:6, 3, 2));
    check(probe('resize', 1:6, uint64([2 2])), reshape(1:4, 2, 2));
    assert_error(@() probe('resize', 1:6, uint64([4 2])), 'gpulab:kernels:cannotGrow', ...
                 'mxGPUSetDimensions', '4x2');
    assert_error(@() probe('create like', 1, [intmax('uint64'), 1]), 'gpulab:kernels:badSize', 'negative');
    assert_error(@() probe('create like', 'text', uint64(1)), 'gpulab:mex:badClass');
    assert_error(@() probe('create like', 1, uint64(2^45)), 'gpulab:device:outOfMemory');
end

function test_a_write_into_an_input_reaches_only_what_shares_it()
    x = gpuArray([1 2; 3 4]);
    [alias, column, slice, doubled] = deal(x, x(:), x(:, 1), 2 * x);
    copied = probe('copy then increment', x);
    check(alias, [2 3; 4 5]);
    check(column, [2; 4; 3; 5]);
    check(slice, [1; 3]);
    check(doubled, [2 4; 6 8]);
    check(copied, [1 2; 3 4]);
    check(probe('negate then increment', x), -[2 3; 4 5]);
    check(x, [3 4; 5 6]);
end

function test_a_write_never_reaches_an_equal_array()
    [first, second, host] = deal(zeros(1, 3, 'gpuArray'), zeros(1, 3, 'gpuArray'), [0 0 0]);
    copied = probe('real', first);
    probe('increment', first);
    probe('increment', host);
    check(first, [1 1 1]);
    check(second, [0 0 0]);
    check(copied, [0 0 0]);
    assert(host, [0 0 0]);
    scalar = gpuArray(5);
    pending = scalar + gpuArray([1 2]);
    probe('increment', scalar);
    check(scalar, 6);
    check(pending, [6 7]);
end

function test_a_handle_lasts_until_the_file_is_cleared()
    before = bytes_in_use();
    x = gpuArray(1:100);
    kept = probe('keep', x);
    pending = kept * 2;
    probe('increment kept');
    check(pending, 2:2:200);
    check(kept, 2:101);
    check(x, 1:100);
    clear x kept pending;
    assert(bytes_in_use() > before);
    clear probe;
    assert(bytes_in_use(), before);
end

function test_an_error_frees_its_handles()
    x = gpuArray(rand(100));
    before = bytes_in_use();
    assert_error(@() probe('fail', x), 'probe:failed');
    assert_error(@() probe('fail', rand(100)), 'probe:failed');
    assert(bytes_in_use(), before);
end

function test_misuse_is_an_error()
    x = gpuArray(1:3);
    assert_error(@() probe('use destroyed', x), 'gpulab:kernels:badHandle', 'mxGPUGetClassID', 'destroyed');
    assert_error(@() probe('host data', x), 'gpulab:mex:deviceData', 'gather', 'mxGPUCreateFromMxArray');
    assert_error(@() probe('host doubles', x), 'gpulab:mex:deviceData');
    fail('probe(''share'', struct())', 'struct');
    fail('probe(''increment'', sqrt(-x))', 'sqrt');
end

function test_arrays_survive_cudaDeviceReset()
    host = magic(8);
    x = gpuArray(host);
    [pending, product, spectrum] = deal(x + 1, x * x, fft(x));
    probe('reset');
    check(pending, host + 1);
    check(product, host * host);
    check(x * x, host * host);
    check(fft(x), gather(spectrum));
    check(probe('reset between', x), host + 1);
    check(x + 1, host + 1);
end

function test_a_kernel_fault_that_nobody_asks_for_is_raised()
    if ~on_cpu()
        skip_test('an illegal address would lose the GPU');
    end
    assert_error(@() probe('stray'), 'gpulab:device:kernel', 'add_one', 'illegal address');
    check(probe('reset between', [1 2]), [2 3]);
end

function test_the_other_devices_file_gets_no_pointer()
    targets = {'--target=cpu', '--target=cuda'};
    if on_cpu() && isempty(file_in_path(getenv('PATH'), 'nvcc'))
        skip_test('needs the CUDA toolkit');
    end
    mexcuda('-silent', targets{1 + on_cpu()}, '-output', 'other', source_file('probe.cu'));
    assert_error(@() other('increment', gpuArray(1:3)), 'gpulab:kernels:wrongDevice', 'Rebuild');
    assert_error(@() other('create like', 1, uint64(1)), 'gpulab:kernels:wrongDevice');
    evalc('status = other(''init'');');
    assert(status, 1);
end

function test_interleaved_complex_files()
    mexcuda('-silent', '-R2018a', '-output', 'interleaved', source_file('probe.cu'));
    assert(interleaved('download', [1 + 2i, 3]), [1 + 2i, 3]);
    assert_error(@() interleaved('host data', gpuArray([1i, 2])), 'gpulab:mex:deviceData');
end

function test_a_binary_built_for_version_2_of_the_abi()
    mexcuda('-silent', source_file('version_2/mex_client.c'));
    assert(mex_client(double(~on_cpu())), 'gpulab:kernels:cannotGrow');
end

function test_validity()
    x = gpuArray(1:3);
    assert([probe('is', 1:3), probe('is', x)], [0 2]);
    reset(gpuDevice());
    assert(probe('is', x), 1);
    fail('probe(''increment'', x)', 'reset');
end
