function varargout = mex(varargin)
    % MEX  Build a MEX file, with the options of MATLAB's mex or of Octave's.
    %   MEX FILE ... builds with MEXCUDA, and so takes all of its options, if the call has:
    %     - CUDA sources or objects, an object that MEXCUDA made, or an options file that applies;
    %     - anything that Octave's own mex refuses or misreads, such as -outdir, CXXFLAGS=..., -lut,
    %       -lmwblas, @FILE, a cell array or a Windows path; or
    %     - a sign that it was written for MATLAB: -largeArrayDims, -silent, a mexFunction without const,
    %       or a header or function that only gpulab supplies, such as matrix.h or mex.hpp.
    %   The last does not count in a project that was ported to Octave. That is one whose sources or macros
    %   mention OCTAVE, that links -lblas or -llapack, or that gives what only Octave's mex takes, such as
    %   Fortran. Every other call is Octave's own, which passes its arguments to mkoctfile --mex.
    %
    %   STATUS = MEX(...) returns nonzero after a failure instead of raising an error.
    %
    %   MEX.getCompilerConfigurations(LANGUAGE, LIST) describes the compiler for 'C', 'C++' or 'Fortran', in
    %   a struct with MATLAB's fields. It is empty if that compiler is not installed. LIST may be left out.
    %
    %   Example:
    %     mex -outdir bin gateway.cpp kernels.cu
    %
    %   See also mexcuda, mkoctfile.
    if nargin == 0 && nargout == 1
        % A function hides a package of its name, so Octave reads mex.NAME as a member of this result.
        varargout = {gpulab_mex_package()};
        return
    elseif ~iscellstr(varargin) || gpulab_builder('needed', '', varargin)
        [varargout{1:nargout}] = mexcuda(varargin{:});
        return
    end
    [messages, status] = mkoctfile('--mex', varargin{:});
    fprintf('%s', messages);
    varargout = num2cell(status(1:nargout));
    if status ~= 0 && nargout == 0
        error('mex: building exited with failure status');
    end
end
