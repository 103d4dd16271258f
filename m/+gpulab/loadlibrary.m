function varargout = loadlibrary(varargin)
    % LOADLIBRARY  Load a C library, so that calllib can call it.
    %   LOADLIBRARY(LIB, HEADER) loads the library LIB with the functions that HEADER declares.
    %   LOADLIBRARY(LIB, @PROTOTYPES) takes them from a prototype file, and needs no libclang.
    %   [NOTFOUND, WARNINGS] = LOADLIBRARY(...) returns the functions that HEADER itself declares and LIB
    %   lacks, and text that names any whose types cannot be passed.
    %
    %   LIB is a path, or a name such as z, libz, libz.so or libz.so.1. It is looked for in the current
    %   folder, on the path, by the system's loader, and then in the CUDA toolkit.
    %   HEADER is a path, or a name such as zlib or zlib.h. It is looked for in the current folder,
    %   'includepath', the path, CPATH, C_INCLUDE_PATH, the CUDA toolkit, and then the system's folders.
    %
    %   Options, as pairs after HEADER; the last three may be repeated:
    %     'alias', NAME           Call the library NAME. By default it has its file's name up to .so.
    %     'mfilename', FILE       Write a prototype file.
    %     'thunkfilename', FILE   This is accepted, but no thunk file is needed.
    %     'includepath', FOLDER   Look here for included files.
    %     'define', 'NAME=VALUE'  Set a macro.
    %     'addheader', FILE       Count the functions of this included file as HEADER's own. They then
    %                             appear in NOTFOUND, and may come from a library that LIB links.
    %
    %   HEADER is read as C, and as C++ if that fails. A function of an included header is there if LIB
    %   itself exports it. So is a macro that renames a function, or that passes on its parameters in order
    %   and adds constants, as zlib's deflateInit does. A macro is left out if it expands to 65,536 tokens
    %   or more, or through more than 256 others that lack parentheses.
    %
    %   Loading a name twice warns and changes nothing. To have both cublas.h and cublas_v2.h, which give
    %   the same names different signatures, load one under an alias.
    %
    %   The newest libclang that is found reads HEADER, unless GPULAB_LIBCLANG names a file. It is slow on a
    %   chain of thousands of typedefs, and on a struct with thousands of packed members or bit-fields.
    %   What it reads is kept in headers, under gpulab's cache folder.
    %
    %   The errors are gpulab:ffi:missingLibrary, missingHeader, badHeader, missingClang, badPrototypes and
    %   badOption.
    %
    %   Example:
    %     loadlibrary('libz', 'zlib.h');
    %     checksum = calllib('libz', 'crc32', 0, uint8('abc'), 3);
    %
    %   See also calllib, libfunctions, libpointer, unloadlibrary, gpulab.library.
    [varargout{1:nargout}] = gpulab_ffi('loadlibrary', varargin{:});
end
