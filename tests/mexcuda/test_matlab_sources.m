function tests = test_matlab_sources()
    % Sources written for MATLAB and for older CUDA build unedited.
    tests = localfunctions();
end

function test_headers_and_types()
    leave = enter_new_folder();
    for extension = {'c', 'cpp'}
        name = ['typed_', extension{1}];
        write_file([name, '.', extension{1}], '#include "io64.h"', '#include <tmwtypes.h>', ...
                   '#include "matrix.h"', ...
                   '#include "mex.h"', ...
                   'void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {', ...
                   '  const size_t* given = mxGetDimensions(prhs[0]);', ...
                   '  const bool* mask = mxGetLogicals(prhs[0]);', ...
                   '  size_t dims[2] = {given[1], given[0]};', ...
                   '  plhs[0] = mxCreateNumericArray(2, dims, mxUINT8_CLASS, mxREAL);', ...
                   '  uint8_T* values = (uint8_T*)mxGetData(plhs[0]);', ...
                   '  FILE* file = fopen("digits", "r");', ...
                   '  int64_T position = 3;', ...
                   '  structStat status;', ...
                   '  setFilePos(file, (fpos_T*)&position);', ...
                   '  values[0] = fgetc(file);', ...
                   '  getFilePos(file, (fpos_T*)&position);', ...
                   '  getFileFstat(fileno(file), &status);', ...
                   '  fclose(file);', ...
                   '  values[1] = position; values[2] = status.st_size;', ...
                   '  values[3] = mask[1] ? MAX_uint8_T : 0;', '}');
        write_file('digits', '012345');
        quietly([name, '.', extension{1}], '-Werror', '-Wall', '-largeArrayDims');
        assert(feval(name, logical([0; 1; 0; 0])), uint8([double('3'), 4, 7, 255]));
    end
end

function test_own_matrix_header_comes_first()
    leave = enter_new_folder();
    write_file('mine/matrix.h', '#define MINE 4');
    write_gateway('own_header.c', 'MINE', '#include <matrix.h>');
    quietly('own_header.c', '-Imine');
    assert(own_header(), 4);
end

function test_blas_with_wide_integers()
    leave = enter_new_folder();
    write_file('product.c', '#include "mex.h"', '#include "blas.h"', ...
               'void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {', ...
               '  ptrdiff_t m = mxGetM(prhs[0]), k = mxGetN(prhs[0]), n = mxGetN(prhs[1]), one = 1;', ...
               '  ptrdiff_t count = nrhs > 2 ? (ptrdiff_t)mxGetScalar(prhs[2]) : m * k;', ...
               '  double alpha = 1, beta = 0, *a = mxGetPr(prhs[0]), *b = mxGetPr(prhs[1]);', ...
               '  plhs[0] = mxCreateDoubleMatrix(m, n, mxREAL);', ...
               '  dgemm("N", "N", &m, &n, &k, &alpha, a, &m, b, &k, &beta, mxGetPr(plhs[0]), &m);', ...
               '  plhs[1] = mxCreateDoubleScalar(idamax_(&count, a, &one));', ...
               '  plhs[2] = mxCreateDoubleScalar(zdotc(&one, a, &one, b, &one).i);', '}');
    quietly('product.c');
    a = [1 2 -9; 4 5 6];
    b = [1 2; 3 4; 5 6];
    [c, largest, imaginary] = product(a, b);
    assert({c, largest, imaginary}, {a * b, 5, imag((1 - 4i) * (1 + 3i))});
    assert_error(@() product(a, b, 2^32 + 1), 'gpulab:mex:blasSize', '4294967297');
end

function test_blas_and_lapack_that_a_source_declares_itself()
    leave = enter_new_folder();
    write_file('pivots.cpp', '#include "mex.h"', 'typedef INTEGER* N;', ...
               'extern "C" void dgetrf_(N, N, double*, N, N, N);', ...
               'extern "C" INTEGER idamax_(N, double*, N);', ...
               'void mexFunction(int, mxArray* out[], int, const mxArray* in[]) {', ...
               '  INTEGER n = 3, one = 1, found[5] = {-1, -1, -1, -1, -1};', ...
               '  found[4] = idamax_(&n, mxGetPr(in[0]), &one);', ...
               '  dgetrf_(&n, &n, mxGetPr(mxDuplicateArray(in[0])), &n, found, found + 3);', ...
               '  out[0] = mxCreateDoubleMatrix(1, 5, mxREAL);', ...
               '  for (int i = 0; i < 5; i++) mxGetPr(out[0])[i] = found[i];', '}');
    for flags = {{'-DINTEGER=ptrdiff_t', '-lmwblas', '-lmwlapack'}, {'-DINTEGER=int', '-llapack', '-lblas'}}
        quietly('pivots.cpp', flags{1}{:});
        assert(pivots([1 2 3; 4 5 6; 7 8 10]), [3 3 3 0 3]);
    end
    write_gateway('rare.c', '(dgejsv_(), 0)', 'void dgejsv_(void);');
    assert_error(@() quietly('rare.c', '-lmwlapack'), 'gpulab:build:link', 'dgejsv_', '-llapack');
end

function test_lapack_with_wide_integers_of_every_role()
    leave = enter_new_folder();
    write_file('solved.cu', '#include "mex.h"', '#include "lapack.h"', '#include <vector>', ...
               'void mexFunction(int, mxArray* out[], int, const mxArray* in[]) {', ...
               '  ptrdiff_t n = 3, one = 1, ask = -1, info = -1, found = -1, room = -1;', ...
               '  ptrdiff_t unset = 1LL << 40;', ...
               '  ptrdiff_t pivots[3], columns[3] = {0, 0, 1}, support[6], lwork = 200;', ...
               '  double work[200], tau[3], zero = 0, vectors[9], size = 0;', ...
               '  auto copy = [&](int at) { return mxGetPr(mxDuplicateArray(in[at])); };', ...
               '  double* lu = copy(0);', '  dgetrf(&n, &n, lu, &n, pivots, &info);', ...
               '  out[0] = mxDuplicateArray(in[1]);', ...
               '  dgetrs("N", &n, &one, lu, &n, pivots, mxGetPr(out[0]), &n, &info);', ...
               '  dgeqp3(&n, &n, copy(0), &n, columns, tau, work, &lwork, &info);', ...
               '  double* values = mxGetPr(out[1] = mxDuplicateArray(in[1]));', ...
               '  dsyevr("V", "A", "U", &n, copy(0), &n, &zero, &zero, &unset, NULL, &zero, &found,', ...
               '         values, vectors, &n, NULL, &size, &ask, &room, &ask, &info);', ...
               '  std::vector<ptrdiff_t> integers(room);', ...
               '  dsyevr("V", "A", "U", &n, copy(0), &n, &zero, &zero, &unset, NULL, &zero, &found,', ...
               '         values, vectors, &n, support, work, &lwork, integers.data(), &room, &info);', ...
               '  const ptrdiff_t all[] = {info, found, room, columns[0], columns[1], columns[2]};', ...
               '  out[2] = mxCreateDoubleMatrix(1, 6, mxREAL);', ...
               '  for (int i = 0; i < 6; i++) mxGetPr(out[2])[i] = all[i];', '}');
    quietly('-c', 'solved.cu');
    quietly('solved.o');
    a = [1 4 2; 4 9 3; 2 3 5];
    [x, values, integers] = solved(a, [1; 2; 3]);
    assert([x, values], [a \ [1; 2; 3], eig(a)], 1e-12);
    assert(integers, [0, 3, 30, 3, 2, 1]);
end

function test_objects_of_two_complex_apis_do_not_link()
    leave = enter_new_folder();
    write_gateway('paired.cu', 'mxGetComplexDoubles(prhs[0])[0].imag');
    write_gateway('split.c', 'mxGetPi(prhs[0])[0]');
    write_file('helper.c', '#include "mex.h"', 'double second(mxArray* x) { return mxGetPr(x)[1]; }');
    write_file('unconcerned.c', '#include "mex.h"', 'mwSize twice(mwSize n) { return 2 * n; }');
    quietly('-c', '-R2018a', 'paired.cu');
    quietly('-c', 'split.c', 'helper.c', 'unconcerned.c');
    quietly('-shared', 'helper.c');
    assert(system('ar rc libparts.a helper.o'), 0);
    refused = @(varargin) assert_error(@() quietly(varargin{2:end}), 'gpulab:build:otherComplexApi', ...
                                       varargin{1}, '-R2017b', '-R2018a');
    refused('paired.o', 'paired.o');
    refused('split.o', 'split.o', '-R2018a');
    refused('helper.o', 'paired.o', 'helper.o', '-R2018a');
    refused('libparts.a', 'paired.cu', '-L.', '-lparts', '-R2018a');
    refused('libhelper.so', 'paired.cu', 'libhelper.so', '-R2018a');
    refused('paired.cu', 'paired.cu', '-DMX_HAS_INTERLEAVED_COMPLEX=1');
    write_file('foreign.c', 'double* mxGetPi(void*);', 'double part(void* x) { return *mxGetPi(x); }');
    quietly('-c', 'foreign.c');
    refused('foreign.o', 'paired.o', 'foreign.o', '-R2018a');
    quietly('paired.o', 'unconcerned.o', '-R2018a');
    quietly('split.o', 'helper.o');
    assert([paired(1 + 2i), split(1 + 3i)], [2 3]);
end

function test_a_gpuarray_is_no_host_array()
    leave = enter_new_folder();
    classes = {'Numeric', 'Double', 'Single', 'Int8', 'Uint32', 'Logical', 'Complex', 'Sparse'};
    tests = strcat('mxIs', classes, '(prhs[0])');
    write_gateway('host_tests.c', strjoin(tests, ' + '));
    quietly('host_tests.c');
    for value = {1, single(1i), int8(1), uint32(1), true, sparse(2)}
        assert([host_tests(value{1}) > 0, host_tests(gpuArray(value{1}))], [1 0]);
    end
end

function test_a_cu_file_sees_the_macros_of_nvcc()
    leave = enter_new_folder();
    write_gateway('macros.cu', '__NVCC__ + (__CUDACC_VER_BUILD__ >= 0)');
    quietly('macros.cu');
    assert(macros(), 2);
end

function test_each_file_has_its_own_last_error()
    leave = enter_new_folder();
    launch = {'__global__ void idle() {}', ...
              'extern "C" int failed(int threads) {', ...
              '  if (threads == 0) return cudaGetLastError() != cudaSuccess;', ...
              '  idle<<<1, threads>>>();', '  return cudaPeekAtLastError() != cudaSuccess;', '}'};
    for name = {'careless', 'careful'}
        write_gateway([name{1}, '.cu'], 'failed(mxGetScalar(prhs[0]))', launch{:});
        quietly([name{1}, '.cu']);
    end
    write_file('plugged.cu', '#include <gpulab/sdk.hpp>', launch{:}, 'GPULAB_EXPORT(failed);');
    write_file('plain.cu', launch{:});
    write_file('plain.h', 'int failed(int threads);');
    quietly('-shared', 'plugged.cu');
    quietly('-shared', 'plain.cu');
    plugin = gpulab.load('libplugged.so');
    loadlibrary('./libplain.so', 'plain.h');
    unload = {onCleanup(@() unloadlibrary('libplain')), onCleanup(@() gpulab.unload('libplugged.so'))};
    in_library = @(threads) calllib('libplain', 'failed', threads);
    assert([careless(4096), careful(1), in_library(1), double(plugin.failed(1))], [1 0 0 0]);
    assert([in_library(4096), careful(1), double(plugin.failed(1))], [1 0 0]);
    assert([careless(0), careless(0), in_library(0), in_library(0)], [1 0 1 0]);
    clear unload;
end

function test_gateway_without_const()
    leave = enter_new_folder();
    write_file('mutable.cu', '#include "mex.h"', ...
               'void mexFunction(int nlhs, mxArray* plhs[], int nrhs, mxArray* prhs[]) {', ...
               '  plhs[0] = mxCreateDoubleScalar(2 * mxGetScalar(prhs[0]));', '}');
    quietly('mutable.cu');
    assert(mutable(4), 8);
end

function test_functions_that_octave_lacks()
    leave = enter_new_folder();
    write_file('lacking.cpp', '#include "mex.h"', 'extern "C" bool utIsInterruptPending();', ...
               'extern "C" mxArray* mxCreateSharedDataCopy(const mxArray*);', ...
               'void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {', ...
               '  if (mxIsUint8(prhs[0])) mxGetComplexUint8s(prhs[0]);', ...
               '  plhs[0] = mxCreateSharedDataCopy(prhs[0]);', ...
               '  plhs[1] = mxCreateDoubleScalar(mxGetComplexSingles(prhs[0])[1].imag', ...
               '                                 + utIsInterruptPending());', '}');
    quietly('lacking.cpp', '-R2018a', '-lut', '-llibut', '-lmwgpu', '-lgpu', '-lmwgpumexbinder', ...
            '-lmwblas', '-lmwlapack');
    [copy, imaginary] = lacking(single([1 2 + 3i]));
    assert({copy, imaginary}, {single([1 2 + 3i]), 3});
    assert_error(@() lacking(1i), 'gpulab:mex:notComplexSingle');
    assert_error(@() lacking(uint8(1)), 'gpulab:mex:complexInteger', 'mxGetComplexUint8s');
end

function test_interleaved_complex_arrays_have_room_for_their_values()
    leave = enter_new_folder();
    write_file('roomy.c', '#include <malloc.h>', '#include "mex.h"', ...
               'static mxArray* filled(mxArray* array) {', ...
               '  if (malloc_usable_size(mxGetData(array)) < 1600) mexErrMsgTxt("too little memory");', ...
               '  mxGetComplexDoubles(array)[99].imag = 5;', '  return array;', '}', ...
               'void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {', ...
               '  mwSize dims[2] = {10, 10};', ...
               '  filled(mxCreateNumericArray(2, dims, mxDOUBLE_CLASS, mxCOMPLEX));', ...
               '  filled(mxCreateUninitNumericArray(2, dims, mxDOUBLE_CLASS, mxCOMPLEX));', ...
               '  filled(mxCreateUninitNumericMatrix(10, 10, mxDOUBLE_CLASS, mxCOMPLEX));', ...
               '  filled(mxCreateSparse(10, 10, 100, mxCOMPLEX));', ...
               '  plhs[0] = filled(mxDuplicateArray(filled(mxCreateDoubleMatrix(1, 100, mxCOMPLEX))));', ...
               '  plhs[1] = mxDuplicateArray(mxDuplicateArray(prhs[0]));', '}');
    quietly('roomy.c', '-R2018a');
    values = magic(30) * (1 + 2i);
    nested = {values, 'text', [], struct('a', {single(values), 2i}), sparse(triu(values)), @sin, 1:3};
    [made, copy] = roomy(nested);
    assert(made, [zeros(1, 99), 5i]);
    assert(isequal(copy, nested));
end

function test_old_cuda()
    leave = enter_new_folder();
    write_old_cuda('old.cu');
    quietly('old.cu', 'NVCCFLAGS=-arch=sm_20');
    assert(old(), 3.5);
end

function test_files_as_windows_saves_them()
    leave = enter_new_folder();
    write_gateway('saved.cu', 'from_kernel()', '#include "value.h"', kernel_returning('VALUE + EXTRA'));
    write_file('value.h', '#define VALUE \', '  2');
    write_file('arguments.txt', 'saved.cu', '-DEXTRA=1', '-output "from windows/crlf"');
    for name = {'saved.cu', 'value.h', 'arguments.txt'}
        write_file(name{1}, [char([239 187 191]), strrep(fileread(name{1}), newline(), char([13 10]))]);
    end
    quietly('@arguments.txt');
    cd('from windows');
    assert(crlf(), 3);
end

function test_awkward_paths()
    leave = enter_new_folder(awkward_name());
    arguments_given = write_awkward_project();
    quietly(arguments_given{:});
    assert(awkward(), 7 + sum(double('a, "b" $c')));
end

function test_source_in_a_class_folder()
    leave = enter_new_folder();
    write_gateway('@thing/method.c', '9');
    quietly('@thing/method.c', '', {'-O', '-cxx'});
    assert(method(), 9);
end
