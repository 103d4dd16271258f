function status = mexcuda(varargin)
    % MEXCUDA  Build a MEX file from CUDA, C++ and C sources.
    %   MEXCUDA FILE ... compiles the .cu, .cpp and .c files and links them with any objects and
    %   libraries. The first source names the function. The toolkit, the compiler, the card and the
    %   libraries behind the headers are found for you, and only what changed is compiled again.
    %   With no GPU the result runs on the CPU device. On Windows it is always built for a GPU, with
    %   Visual Studio, and cannot take gpuArrays.
    %
    %   STATUS = MEXCUDA(...) returns 0, or warns and returns 1 instead of raising an error.
    %
    %   Options:
    %     -output NAME, -outdir FOLDER    Name and place the result. Missing folders are created.
    %     -DNAME=VALUE, -UNAME, -IFOLDER  Set macros and header folders, for every language.
    %     -LFOLDER, -lNAME                Link a library. The result remembers its folder, both in full
    %                                     and relative to itself, so a project can be moved as a whole.
    %     -shared                         Make libNAME.so instead of a MEX file.
    %     -c, -ptx                        Make NAME.o or NAME.ptx of each source. Beside x.cpp, x.cu
    %                                     gives x.cu.o.
    %     --target=cuda, --target=cpu     Choose the device, whatever this machine has. An object or a
    %                                     library with a GPU's code also chooses cuda.
    %     -arch=sm_90, -gencode ...       Choose the cards. This machine's card is added if none of them
    %                                     can run on it, unless you also give --target=cuda.
    %     -R2017b, -R2018a                Keep the parts of complex data separate (the default), or
    %                                     interleave them.
    %     -dynamic, -rdc=false            Always, or never, link device code across files.
    %     -g, -G, -O                      Debug host code; debug device code too; optimize even so.
    %                                     Without -g or -G, code gets -O2 -DNDEBUG.
    %     -v, -n                          Print the commands that run; print them all and run none.
    %                                     Either list can be pasted into a shell.
    %     -silent                         Print only errors.
    %     -f FILE                         Use one of MATLAB's XML options files.
    %     -setup:FILE                     Use it from now on, in this folder and those below, until it is
    %                                     deleted or another is set up. With neither option, a
    %                                     mex_CUDA_glnxa64.xml or mex_CUDA_win64.xml here is used.
    %     @FILE                           Read more arguments from FILE. @folder/x.cu is a source.
    %     --cflags                        Print the flags for compiling objects with nvcc yourself.
    %     -largeArrayDims, -cxx, -setup   These are accepted, and change nothing.
    %   Common flags of g++ and nvcc also work: -std=, -O3, -W..., -fopenmp, -use_fast_math, -lineinfo,
    %   -Xptxas, -ccbin and others.
    %
    %   NAME=VALUE sets a variable, and $NAME in VALUE is its old value:
    %     For nvcc            NVCCFLAGS, NVCC_FLAGS
    %     For C++ and CUDA    CXXFLAGS, CXXOPTIMFLAGS, CXXDEBUGFLAGS; the compiler is CXX or GCC
    %     For C               CFLAGS, COPTIMFLAGS, CDEBUGFLAGS; the compiler is CC
    %     For every language  COMPFLAGS, OPTIMFLAGS, DEBUGFLAGS, DEFINES, COMPDEFINES, INCLUDE
    %     For linking         LDFLAGS, LINKFLAGS, LDOPTIMFLAGS, LDDEBUGFLAGS, LINKOPTIMFLAGS,
    %                         LINKDEBUGFLAGS, LINKLIBS, CLIBS, CXXLIBS
    %   On Linux, flags of Visual C++ are left out with a note, except /D, /U and /I.
    %
    %   Arguments may be in cell arrays, and empty ones are ignored. Quotes around a whole path or value
    %   are dropped, and *.cu is expanded. A backslash separates folders, unless a file has one in its
    %   name. Extensions may be in upper case, and on Linux .C is C++.
    %
    %   The toolkit is the one that MW_NVCC_PATH, CUDA_PATH or CUDA_HOME names, or else the nvcc on PATH.
    %   If none of those variables is set, /usr/local/cuda, /opt/cuda and a fetched toolkit are tried too.
    %   The host compiler is the first that nvcc accepts: CXX or g++, and then each g++-N and clang++-N on
    %   PATH, newest first. The toolkit must be CUDA 11.2 or later, and its runtime is linked statically.
    %
    %   Under MATLAB, headers come from extern/include and simulink/include in matlabroot. Libraries come
    %   from bin/glnxa64 and extern/bin/glnxa64, or on Windows from extern/lib/win64/microsoft.
    %
    %   On Windows:
    %     The last toolkit to be tried is the newest in %ProgramFiles%\NVIDIA GPU Computing Toolkit\CUDA.
    %     The compiler is the developer prompt's, or else the newest x64 Visual C++ that nvcc accepts.
    %     vswhere finds it, and its vcvars64.bat is run for you. -ccbin names a cl.exe.
    %     Code gets /MD /EHs /bigobj /O2, and /MT replaces /MD. _DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR is
    %     defined, because MATLAB loads an older C++ library.
    %     -c makes NAME.obj. -shared makes NAME.dll and NAME.lib, and exports what is marked
    %     __declspec(dllexport). -lNAME links NAME.lib or libNAME.lib.
    %     -v and -n print the lines of a batch file. The cache is %LOCALAPPDATA%\gpulab, or GPULAB_CACHE.
    %
    %   The ids of errors start with gpulab:build: and end in one of these:
    %     A bad argument or file  unknownOption, badOption, unknownInput, badOptionsFile, encoding
    %     Something is missing    missingSource, missingHeader, missingLibrary, noGateway
    %     This machine            noToolkit, noCompiler, noOctave, otherOctave, noMatlab, noProgram, oldCard
    %     A tool failed           compile, link
    %     Objects disagree        otherDevice, otherComplexApi
    %     It cannot run here      unsupported; needsRuntime, for mxGPU or the SDK on Windows
    %     The result or cache     stillLoaded, cannotWrite, file
    %
    %   Example:
    %     mexcuda blur.cu NVCCFLAGS='$NVCCFLAGS -use_fast_math'
    %     y = blur(x);
    %
    %   See also mex, nvmex, gpulab.doctor.
    failed = false;
    try
        gpulab_builder('build', fullfile(matlabroot(), 'bin'), flattened(varargin));
    catch problem
        if nargout == 0
            rethrow(struct('identifier', problem.identifier, 'message', problem.message));
        end
        warning(problem.identifier, '%s', problem.message);
        failed = true;
    end
    if nargout > 0
        status = double(failed);
    end
end

function words = flattened(value)
    if iscell(value)
        parts = cellfun(@flattened, value, 'UniformOutput', false);
        words = [cell(1, 0), parts{:}];
    elseif isa(value, 'string')
        words = flattened(cellstr(value));
    elseif isempty(value)
        words = {};
    else
        words = {value};
    end
end
