function tests = test_class_names()
    % What class(g) says to users and to libraries, and what takes that answer.
    tests = localfunctions();
end

function test_users_code_hears_gpuarray()
    assert(class(gpuArray(uint8(1))), 'gpuArray');
    assert(cellfun(@class, {gpuArray(1)}, 'UniformOutput', false), {'gpuArray'});
    assert(cellfun('isclass', {gpuArray(1), 1}, 'gpuArray'), [true false]);
end

function test_arrays_of_class_x_keep_the_class_of_its_elements()
    passed_on = @(name) getfield(struct('name', name), 'name');
    for prototype = {uint8(1), single(1), 1, int64(1), true}
        for operation = {@(x) zeros(2, class(x)), @(x) ones(size(x), passed_on(class(x))), ...
                         @(x) eye(2, class(x)), @(x) cast(300.7, class(x)), ...
                         @(x) cast(x + 300.7, class(x)), ...
                         @(x) zeros(x + 1, class(x))}
            conform(operation{1}, prototype);
        end
    end
    x = gpuArray(single(1));
    conform(@(x) NaN(2, class(x)), {single(1)});
    conform(@(x) typecast(int32(x), class(x)), {single(1)});
    assert(underlyingType(rand(2, class(x))), 'single');
    assert(underlyingType(randi(5, 2, class(x))), 'single');
    assert(underlyingType(zeros(2, class(x), 'gpuArray')), 'single');
    assert(underlyingType(zeros(2, 'int8', class(x))), 'int8');
end

function test_questions_about_class_x_are_about_its_elements()
    [x, n] = deal(gpuArray(single(1)), gpuArray(int16(1)));
    assert({eps(class(x)), realmax(class(x)), flintmax(class(x)), intmin(class(n)), feval(class(n), 2.6)}, ...
           {eps('single'), realmax('single'), flintmax('single'), intmin('int16'), int16(3)});
    assert([isa(x, class(x)), isa(n, class(x)), isa(single(2), class(x))], [true false true]);
end

function test_the_literal_still_means_double()
    name = class(gpuArray(uint8(1)));
    assert(underlyingType(zeros(2, 'gpuArray')), 'double');
    name(1) = 'g';
    assert(underlyingType(zeros(2, name)), 'double');
end

function test_octaves_own_files_hear_the_class_of_the_elements()
    conform(@im2double, {uint8([0 51 255])});
    conform(@rgb2gray, {uint8(reshape(1:12, 2, 2, 3) * 20)});
    conform(@(x) hsv2rgb(rgb2hsv(x)), {abs(sample('double', 2, 2, 3)) / 3}, 'norm', 8);
    conform(@vander, {single(1:3)});
    conform(@swapbytes, {uint16([1 256])});
    conform(@(x) cell2mat({x, uint8(3)}), {uint8(1)});
end

function test_a_package_is_a_library_and_its_callbacks_are_not()
    folder = tempname();
    write_file(fullfile(folder, 'packinfo', 'DESCRIPTION'), 'Name: probe');
    write_file(fullfile(folder, 'classes_seen.m'), 'function seen = classes_seen(x, f)', ...
               'own = @(y) class(y);', 'seen = {class(x), own(x), inner(x), f(x)};', 'end');
    write_file(fullfile(folder, 'private', 'inner.m'), 'function name = inner(x)', 'name = class(x);', 'end');
    write_file(fullfile(folder, 'root_of.m'), 'function y = root_of(x)', ...
               'y = sqrt(x) + log(x) + x.^0.3;', 'end');
    addpath(folder);
    restore = onCleanup(@() rmpath(folder));
    assert(classes_seen(gpuArray(int8(1)), @(x) class(x)), {'int8', 'int8', 'int8', 'gpuArray'});
    % Nobody can put complex(x) into a library's code.
    conform(@root_of, {[4 -1]}, 'norm', 8);
    conform(@root_of, {[4 1]}, 'norm', 8);
end

function test_cellfun_finds_methods_by_name()
    z = gpuArray([1 + 2i, 3]);
    assert(cellfun('isreal', {z, z .* conj(z), 1}), [false true true]);
    sums = cellfun('sum', {z}, 'UniformOutput', false);
    assert(gather(sums{1}), 4 + 2i);
end
