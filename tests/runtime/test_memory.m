function tests = test_memory()
    tests = localfunctions();
end

function total = add_uploads(count, part)
    total = gpuArray(0 * part);
    for k = 1:count
        total = total + gpuArray(part);
    end
    total = gather(total);
end

function test_an_accumulation_does_not_pin_its_terms()
    part = ones(2^19, 1, 'single');
    [change, total] = counted(@() add_uploads(1000, part));
    assert(all(total == 1000));
    assert(change.peak_bytes < 128 * 2^20, 'held %g MiB', change.peak_bytes / 2^20);
    assert(change.bytes_in_use, 0);
end

function totals = summarise_uploads(count, part)
    totals = cell(2, count);
    for k = 1:count
        x = gpuArray(part);
        totals(:, k) = {sum(x); x(k)};
    end
end

function test_results_that_are_never_read_do_not_pin_their_inputs()
    [change, totals] = counted(@() summarise_uploads(100, ones(2^20, 1)));
    assert(change.peak_bytes < 128 * 2^20, 'held %g MiB', change.peak_bytes / 2^20);
    assert(cellfun(@gather, totals), repmat([2^20; 1], 1, 100));
end

function test_an_input_that_nothing_else_holds_is_overwritten()
    x = gpuArray(ones(1e5, 1));
    x = x * 2 + 1;
    assert(counted(@() gpulab.eval(x)).peak_bytes, 0);
    kept = x;
    x = x + 1;
    assert(counted(@() gpulab.eval(x)).peak_bytes, 8e5);
    assert([gather(kept(7)), gather(x(7))], [3 4]);
end

function test_an_element_assignment_costs_no_copy()
    x = gpuArray(zeros(1e5, 1));
    before = gpulab.stats('reset_peak');
    for k = 2:300
        old = x(k - 1);
        x(k) = old + x(k - 1) / 2^60 + 1;
    end
    assert(gather(x(300)), 299, 1e-9);
    assert(gpulab.stats().peak_bytes - before.bytes_in_use < 4096);
end

function test_a_pending_slice_keeps_the_old_values_without_a_copy()
    holder.x = gpuArray(sample('double', 1e5, 1));
    expected = gather(holder.x);
    head = holder.x(1:10);
    total = sum(holder.x.^2);
    holder.x(1:10) = 0;
    assert(counted(@() gpulab.eval(holder.x)).peak_bytes < 8e5 / 4);
    assert(gather(head), expected(1:10));
    assert(gather(total), sum(expected.^2), -1e-12);
end

function test_a_copy_keeps_its_values()
    x = gpuArray([1 2 3 4]);
    copy = x;
    later = x * 2;
    x(2) = 9;
    assert({gather(x), gather(copy), gather(later)}, {[1 9 3 4], [1 2 3 4], [2 4 6 8]});
end

function u = heated(u, steps)
    for k = 1:steps
        u(2:end - 1, 2:end - 1) = 0.25 * (u(1:end - 2, 2:end - 1) + u(3:end, 2:end - 1) + ...
                                          u(2:end - 1, 1:end - 2) + u(2:end - 1, 3:end));
    end
end

function test_a_stencil_needs_two_buffers()
    start = sample('single', 600, 600);
    before = gpulab.stats('reset_peak');
    u = gpuArray(start);
    for k = 1:30
        u = heated(u, 1);
    end
    assert(gather(u), heated(start, 30));
    assert(gpulab.stats().peak_bytes - before.bytes_in_use, 2 * 4 * numel(start));
end

function [z, n] = escaped(c, steps)
    z = c;
    n = zeros(size(c), 'like', real(c));
    for k = 1:steps
        z = z .* z + c;
        n = n + (abs(z) <= 2);
    end
end

function test_a_running_count_does_not_store_every_step()
    c = sample('complex', 100, 100) / 20;
    before = gpulab.stats('reset_peak');
    [z, n] = escaped(gpuArray(c), 100);
    assert(gather(z), escaped(c, 100), 1e-12);
    assert(gather(n), 100 * ones(100));
    assert(gpulab.stats().peak_bytes - before.bytes_in_use <= 5 * 16 * numel(c));
end

function test_pressure_evaluates_what_frees_memory()
    code = {'part = ones(2^19, 1); total = gpuArray(part);'
            'for k = 1:20, total = total + gpuArray(part); end'
            'assert(all(gather(total) == 21));'};
    run_in_octave(code, 'GPULAB_MEMORY_LIMIT=24M');
end

function test_too_little_memory_is_an_error_that_loses_nothing()
    code = {'kept = gpuArray(ones(2^20, 1)); pending = kept + 1; id = ''gpulab:device:outOfMemory'';'
            'assert_error(@() gpuArray(ones(2^22, 1)), id, ''memory'');'
            'assert_error(@() zeros(1e5, ''gpuArray''), id);'
            'huge = kept .* (1:64);'
            'assert_error(@() gather(huge), id);'
            'assert_error(@() wait(gpuDevice), id);'
            'assert(gather(sum(huge(:))), 2^20 * 2080);'
            'clear huge; wait(gpuDevice);'
            'assert(all(gather(kept) == 1) && all(gather(pending) == 2));'};
    run_in_octave(code, 'GPULAB_MEMORY_LIMIT=24M');
    assert_error(@() zeros(2^40, 2^40, 'gpuArray'), 'gpulab:memory:tooLarge');
end
