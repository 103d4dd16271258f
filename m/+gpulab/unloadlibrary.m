function varargout = unloadlibrary(varargin)
    % UNLOADLIBRARY  Unload a C library.
    %   UNLOADLIBRARY(LIB) closes it, so that a rebuilt file can be loaded. Using a pointer that it
    %   returned is an error from then on. NVIDIA's libraries stay in memory.
    %
    %   Example:
    %     loadlibrary('libz', 'zlib.h');
    %     unloadlibrary libz
    %
    %   See also loadlibrary, libisloaded.
    [varargout{1:nargout}] = gpulab_ffi('unloadlibrary', varargin{:});
end
