function varargout = library(varargin)
    % LIBRARY  A C library as an object that owns its handle and checks each status.
    %   L = GPULAB.LIBRARY(NAME) opens one of these:
    %     NAME       Header               Handle
    %     cublas     cublas_v2.h          cublasHandle_t
    %     cublasLt   cublasLt.h           cublasLtHandle_t
    %     cudart     cuda_runtime_api.h   none
    %     cufft      cufft.h              none
    %     curand     curand.h             a default pseudorandom generator
    %     cusolver   cusolverDn.h         cusolverDnHandle_t
    %     cusparse   cusparse.h           cusparseHandle_t
    %
    %   [OUT1, ...] = L.FUNCTION(ARG1, ...) passes the handle for you, unless ARG1 is another handle. It
    %   raises a bad status as the error gpulab:ffi:status. It returns any result that is not a status, and
    %   then the pointer arguments that are neither const nor handles.
    %   L.FUNCTION shows its signature, methods(L, '-full') shows them all, and L.CONSTANT is a constant.
    %   L.Handle is the handle, which is made when it is first needed.
    %
    %   L = GPULAB.LIBRARY(LIB, HEADER, ...) opens any other. Beside loadlibrary's 'includepath', 'define'
    %   and 'addheader', it takes:
    %     'status', ENUM        Results of this type are errors unless they are zero.
    %     'create', FUNCTION    This function makes the handle.
    %     'destroy', FUNCTION   This one is called when the last copy of L is cleared.
    %
    %   Examples:
    %     blas = gpulab.library('cublas');
    %     x = gpuArray(single(1:10));
    %     x = blas.cublasSscal(numel(x), 2, x, 1);
    %
    %     foo = gpulab.library('libfoo', 'foo.h', 'status', 'foo_status', ...
    %                          'create', 'foo_create', 'destroy', 'foo_destroy');
    %
    %   See also loadlibrary, calllib, gpulab.constants.
    [varargout{1:nargout}] = gpulab_ffi('library', varargin{:});
end
