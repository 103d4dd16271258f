function tests = test_host_work()
    % Functions that gather their arguments because their work is on the host, such as printing.
    tests = localfunctions();
end

function test_plot()
    closer = hidden_figure();
    x = gpuArray(single(0:0.25:1));
    curves = plot(x, x.^2, 'r-', 1:5, 2 * x);
    assert(get(curves, 'YData'), {gather(x.^2); gather(2 * x)});
    set(curves(1), 'YData', -x);
    assert(get(curves(1), 'YData'), gather(-x));
    ylim([-1, max(2 * x)]);
    assert(double(ylim()), [-1 2]);
end

function test_imagesc()
    closer = hidden_figure();
    g = gpuArray(magic(4));
    picture = imagesc(g', [min(g(:)), 20]);
    assert(get(picture, 'CData'), magic(4)');
    assert(caxis(), [1 20]);
end

function test_imwrite()
    g = gpuArray(uint8(magic(4)));
    imwrite(cat(3, g, 2 * g, g'), 'picture.png');
    assert(imread('picture.png'), uint8(cat(3, magic(4), 2 * magic(4), magic(4)')));
end

function test_fwrite_and_fprintf()
    g = gpuArray(single([1.5 -2; 3 4]));
    file = fopen('numbers', 'w+');
    assert(fwrite(file, g, 'single'), 4);
    fprintf(file, '%g,', g');
    frewind(file);
    assert(fread(file, [2 2], '*single'), gather(g));
    assert(fgetl(file), '1.5,-2,3,4,');
    fclose(file);
end

function test_printf()
    g = gpuArray(int8([1 2 3]));
    assert(evalc('printf(''%s: %d %d %d, %.1f'', ''g'', g, mean(g))'), 'g: 1 2 3, 2.0');
    assert(sprintf('%d', gpuArray(intmax('int64'))), '9223372036854775807');
    assert(['n = ' num2str(sum(g))], 'n = 6');
end

function test_whos_moves_no_data()
    g = gpuArray(uint16(magic(4))) + 1;
    before = gpulab.stats();
    listing = whos('g');
    assert({listing.class, listing.bytes, listing.size}, {'gpuArray', 32, [4 4]});
    assert(~isempty(regexp(evalc('whos g'), 'g +4x4 +32 +gpuArray', 'once')));
    assert(gpulab.stats().launches, before.launches);
end

function test_cells_keep_it_on_the_device()
    g = gpuArray([1 2 3]);
    cells = {g, 'text'};
    cells{3}(2, :) = g;
    cells{1}(2) = 7;
    assert(cellfun(@isgpuarray, cells), [true false true]);
    assert(cellfun(@numel, cells), [3 4 6]);
    assert(gather(vertcat(cells{[1 3]})), [1 7 3; 0 0 0; 1 2 3]);
    doubled = cellfun(@(x) 2 * x, cells(1), 'UniformOutput', false);
    assert(gather(doubled{1}), [2 14 6]);
    assert(gather(g), [1 2 3]);
end

function test_structs_keep_it_on_the_device()
    g = gpuArray([1 2 3]);
    records = struct('field', {g, -g});
    records(2).field(end + 1) = 9;
    records(1).inner.history(3) = sum(g);
    assert(isgpuarray([records.field]) && isgpuarray(records(1).inner.history));
    assert(gather([records.field, records(1).inner.history]), [1 2 3 -1 -2 -3 9 0 0 6]);
    assert(~isempty(strfind(evalc('disp(records(2))'), '9')));
end

function test_gpu_arrays_inside_what_jsonencode_writes()
    nested = @(G) struct('a', G(3), 'b', {{G([1 2; 3 4]), struct('c', {G(true), 'text'})}}, 'd', {{}});
    assert(jsonencode(nested(@gpuArray)), jsonencode(nested(@(x) x)));
end

function test_assignment_into_text_is_the_hosts()
    [expected, actual] = deal('abc');
    expected([1 3]) = [65 66];
    actual([1 3]) = gpuArray([65 66]);
    assert(gather(actual), expected);
end

function test_rows_of_cells_join()
    joined = [{1}, gpuArray(2); {3}, 4];
    assert(cellfun(@isgpuarray, joined), [false true; false false]);
end
