function tests = test_gateway_libraries()
    % gpulab.loadlibrary and its family through the MEX gateway.
    tests = localfunctions();
end

function test_calls_pointers_and_sessions()
    write_file('tiny.h', 'typedef struct { int count; double mean; } summary;', ...
               'typedef enum { FINE, EMPTY } outcome;', ...
               'outcome summarise(const double* values, int count, summary* result);');
    write_file('tiny.c', '#include "tiny.h"', ...
               'outcome summarise(const double* values, int count, summary* result) {', ...
               '  result->count = count; result->mean = (values[0] + values[1]) / 2;', ...
               '  return count > 0 ? FINE : EMPTY; }');
    assert(system('cc -shared -fPIC -o libtiny.so tiny.c'), 0);
    write_file('broken.h', '#ifdef BROKEN', '#error as asked', '#endif');
    assert_error(@() gpulab.loadlibrary('./libtiny.so', 'broken.h', 'define', 'BROKEN'), ...
                 'gpulab:ffi:badHeader', 'as asked');
    % As in MATLAB, programs that are started find an old libstdc++ first.
    setting = getenv('LD_LIBRARY_PATH');
    restore = onCleanup(@() setenv('LD_LIBRARY_PATH', setting));
    setenv('LD_LIBRARY_PATH', [old_cpp_runtime(), ':', setting]);
    gpulab.loadlibrary('./libtiny.so', 'tiny.h');
    clear restore;
    result = gpulab.libstruct('summary');
    values = gpulab.libpointer('doublePtr', [1 2 6]);
    values.Value(2) = 4;
    assert(gpulab.calllib('libtiny', 'summarise', values + 1, 2, result), 'FINE');
    assert({result.count, result.mean, values.DataType, values.isNull()}, {2, 5, 'doublePtr', false});
    assert(gather(gpuArray(values)), [1 4 6]);
    assert(values + 1 ~= values && uint64(values + 1) - uint64(values) == 8);
    assert_error(@() values(1), 'gpulab:ffi:noSuchField');

    tiny = gpulab.library('./libtiny.so', 'tiny.h', 'status', 'outcome');
    assert(tiny.summarise([2 4], 2, struct()), struct('count', 2, 'mean', 3));
    assert(tiny.EMPTY, 1);
    assert_error(@() tiny.summarise([2 4], 0, result), 'gpulab:ffi:status', 'EMPTY');
    assert(~isempty(strfind(evalc('disp(tiny.summarise)'), 'summarise(')));
end

function test_a_pointer_keeps_a_large_array_after_the_call()
    pointer = gpulab.libpointer('doublePtr', (1:1e5) + 0);
    filler = repmat(7, 1, 1e5); %#ok<NASGU>
    assert(isequal(pointer.Value, 1:1e5));
end
