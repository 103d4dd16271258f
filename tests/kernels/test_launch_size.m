function tests = test_launch_size()
    % A launch whose size is not set covers its array once, or is refused.
    tests = localfunctions();
end

function k = kernel_of(body, varargin)
    % GX and GY are the usual indices. Each visit of an element adds 1 to it.
    k = gpulab.kernel(sprintf('%s\n', '#define GX (blockIdx.x * blockDim.x + threadIdx.x)', ...
                              '#define GY (blockIdx.y * blockDim.y + threadIdx.y)', varargin{:}, ...
                              ['__global__ void visit(int* y, int m, int n) {', body, '}']));
end

function covers(k, shapes)
    for shape = shapes
        [m, n] = deal(shape{1}(1), shape{1}(2));
        check(k(zeros(m, n), m, n), ones(m, n, 'int32'));
        check(k(zeros(m * n, 1), m, n), ones(m * n, 1, 'int32'));
    end
end

function shapes = usual_shapes()
    shapes = {[2 100], [300 3], [1 37], [37 1], [0 5]};
end

function test_axes_in_either_order_and_through_functions()
    guarded = 'if (i < m && j < n) y[i + m * j] += 1;';
    covers(kernel_of(['int j = GX, i = GY;', guarded]), usual_shapes());
    covers(kernel_of(['int i = GX, j = column();', guarded], ...
                     '__device__ int column() { return GY; }'), usual_shapes());
    covers(kernel_of('int i, j; locate(i, j); if (m <= i || j > n - 1) return; add(y + m * j, i);', ...
                     '__device__ void locate(int& i, int& j) { i = GY; j = GX; }', ...
                     'template <class T> __device__ void add(T* p, int at) { p[at] += 1; }'), usual_shapes());
end

function test_blocks_or_threads_as_an_index_of_their_own()
    guarded = 'if (i < m && j < n) y[i + m * j] += 1;';
    covers(kernel_of(['int i = GX, j = blockIdx.y;', guarded]), usual_shapes());
    covers(kernel_of('y[blockIdx.x * m + threadIdx.x] += 1;'), usual_shapes());
    covers(kernel_of('for (int i = threadIdx.x; i < m; i += blockDim.x) y[blockIdx.x * m + i] += 1;'), ...
           {[2 100], [3000 3]});
    covers(kernel_of('y[blockIdx.x] += 1;'), usual_shapes());
    covers(kernel_of('for (int i = threadIdx.x; i < m * n; i += blockDim.x) y[i] += 1;'), {[3000 3]});
    one_block = kernel_of('y[threadIdx.x] += 1;');
    covers(one_block, usual_shapes());
    refuses(@() one_block(gpuArray(int32(1):2000), 0, 0), 'kernels:launchSize', '2000x1x1', 'GridSize');
    one_block.ThreadBlockSize = 4;
    refuses(@() one_block(1:5, 0, 0), 'kernels:launchSize', '5 threads along x');
end

function test_other_spellings_of_an_index()
    covers(kernel_of(['const unsigned t = threadIdx.x; size_t i = (size_t)blockDim.x * blockIdx.x;', ...
                      'i += t; int j(static_cast<int>(GY)); if (i >= m || j >= n) return;', ...
                      '*(y + __umul24(j, m) + i) += 1;']), usual_shapes());
    covers(kernel_of(['int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;', ...
                      'if (i < m * n) y[i] += 1;']), usual_shapes());
    covers(kernel_of('y[GX + gridDim.x * blockDim.x * GY] += 1;'), usual_shapes());
    covers(kernel_of(['for (int j = GY; j < n; j += gridDim.y * blockDim.y)', ...
                      'for (int i = GX; i < m; i += gridDim.x * blockDim.x) y[i + m * j] += 1;']), ...
           usual_shapes());
    covers(kernel_of('const Place p; if (p.i < m * n) y[p.i] += 1;', ...
                     'struct Place { int i; __device__ Place() : i(GX) {} };'), usual_shapes());
end

function test_a_kernel_that_tests_no_index_gets_no_thread_too_many()
    count = 'atomicAdd(y, 1);';
    k = kernel_of(['if (n > 0) y[GX] += 0;', count]);
    check(k(zeros(1, 300), 1, 1), int32([300, zeros(1, 299)]));
    covers(kernel_of('y[GY + m * GX] += 1;'), usual_shapes());
    covers(kernel_of('y[2 * GX] += 1; y[2 * GX + 1] += 1;'), {[2 300]});
    spread = gpulab.kernel(['__global__ void f(int* y, const int* x) {', ...
                            'int i = blockIdx.x * blockDim.x + threadIdx.x; y[i] = x[2 * i]; }']);
    check(spread(zeros(1, 300), 1:600), int32(1:2:600));
end

function test_an_index_that_goes_further_than_any_array()
    check(feval(kernel_of('if (GX < m * n) atomicAdd(y, 1);'), 0, 100, 7), int32(700));
    warp_each = kernel_of('const int row = GX / 32; if (row < m) atomicAdd(y + row, 1);');
    check(warp_each(zeros(1, 100), 100, 0), repmat(int32(32), 1, 100));
end

function test_tiles_of_a_fixed_size()
    tiled = 'int i = blockIdx.x * tile + threadIdx.x, j = blockIdx.y * tile + threadIdx.y;';
    covers(kernel_of([tiled, 'if (i < m && j < n) y[i + m * j] += 1;'], 'constexpr int tile = 16;'), ...
           usual_shapes());
    k = kernel_of([tiled, '__syncthreads(); if (i < m && j < n) y[i + m * j] += 1;'], '#define tile 16');
    refuses(@() k(zeros(40), 40, 40), 'kernels:launchSize', 'fixed size', 'ThreadBlockSize');
    k.ThreadBlockSize = [16 16];
    covers(k, usual_shapes());
end

function test_shared_arrays_that_fix_the_block()
    k = kernel_of(['__shared__ int tile[16][16]; tile[threadIdx.y][threadIdx.x] = 1; __syncthreads();', ...
                   'if (GX < m && GY < n) y[GX + m * GY] += tile[threadIdx.x][threadIdx.y];']);
    refuses(@() k(zeros(40), 40, 40), 'kernels:launchSize', '__shared__', 'ThreadBlockSize');
    k.ThreadBlockSize = [16 16];
    covers(k, usual_shapes());
    staged = ['__shared__ int s[size]; s[threadIdx.x] = 1; __syncthreads();', ...
              'if (GX < m * n) y[GX] += s[blockDim.x - 1 - threadIdx.x];'];
    covers(kernel_of(staged, '#define size 256'), usual_shapes());
    small = kernel_of(staged, '#define size 128');
    refuses(@() small(zeros(40), 40, 40), 'kernels:launchSize', '__shared__');
end

function test_what_cannot_be_worked_out_is_refused_until_it_is_set()
    k = kernel_of('int i = GX, j = blockIdx.y; if (i < size[0] && j < size[1]) y[i + size[0] * j] += 1;', ...
                  '__constant__ int size[2];');
    setConstantMemory(k, 'size', [2 100]);
    refuses(@() k(zeros(2, 100), 0, 0), 'kernels:launchSize', 'along x', 'ThreadCount');
    k.ThreadCount = [2 100];
    covers(k, {[2 100]});
    hidden = kernel_of('const uint3 t = threadIdx; y[t.x + m * t.y] += 1;');
    refuses(@() hidden(zeros(2), 2, 2), 'kernels:launchSize', 'cannot be followed');
    together = kernel_of('y[GX] += 1; __syncthreads();');
    refuses(@() together(zeros(1, 1000), 0, 0), 'kernels:launchSize', 'work together');
    covers(together, {[256 2]});
end

function test_a_size_is_chosen_again_when_anything_behind_it_changes()
    k = kernel_of('int i = GX, j = GY; if (i < m && j < n) y[i + m * j] += 1;');
    for sizes = [2 2 300 300 2; 300 300 2 2 300]
        check(k(zeros(600, 1), sizes(1), sizes(2)), ones(600, 1, 'int32'));
    end
    k = kernel_of('y[GX] += 1;');
    for count = [5 5 700 5]
        check(k(zeros(count, 1), 0, 0), ones(count, 1, 'int32'));
    end
    k.ThreadCount = 3;
    check(k(zeros(5, 1), 0, 0), int32([1; 1; 1; 0; 0]));
end
