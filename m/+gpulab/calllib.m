function varargout = calllib(varargin)
    % CALLLIB  Call a function of a loaded C library.
    %   [RESULT, P1, P2, ...] = CALLLIB(LIB, NAME, ARG1, ARG2, ...) returns the C result, if there is one,
    %   and then every pointer argument in order, const ones too, as the function left it. Only a libpointer
    %   or a libstruct is changed in place, so take the rest as outputs.
    %
    %   Values, by their C type:
    %     integers        Take a whole number in range, of any class, or a constant's name; 8 bits also
    %                     take a character. They come back as double, or with 64 bits as int64 or uint64.
    %     float, double   Take a real number, and come back as single and double. A long double is
    %                     treated as a double.
    %     bool            Takes 0 or 1, and comes back as logical.
    %     complex         Takes a real or complex number. A struct of two floats or two doubles is complex
    %                     if its tag or typedef has "complex" in its name, as cuComplex does. So is
    %                     C's double _Complex.
    %     enum            Takes a name, its last words if they are unique, one of its numbers, a sum of
    %                     its flags, or any number of an integer class. It comes back as its name, or as
    %                     a number if it has none. In Octave the name is also its number: ~status,
    %                     status == 0 and double(status) all work.
    %     struct, union   Take a libstruct, or a struct whose missing fields are zero.
    %     member arrays   Take as many values. a[2][3] comes back 3x2, as it lies in memory. A char array
    %                     is text, but is int8 in a union or as a struct's only field, as in a UUID.
    %     ...             Each argument goes by its class: int32(1) for %d, int64(1) for %ld, 1 for %f,
    %                     text for %s, and a libpointer for a pointer.
    %
    %   For a T*, pass:
    %     host data       An array, text or a struct array is copied and converted to T, with its range
    %                     checked. For void* it keeps its class. The output is that copy.
    %     a gpuArray      It must have the class T, unless T is void. A const T* gets its own memory, and
    %                     any other gets a copy on the device, which is the output.
    %     a libpointer    The function gets its memory, and likewise a libstruct's. The output is its
    %                     Value; for a voidPtr, a handle or device memory, it is the pointer itself.
    %     []              The function gets NULL. For a handle that is an error, so pass 0 where NULL is
    %                     meant. A null stream is always allowed.
    %   A char* result is text, or [] if it is null. Any other pointer result is a lib.pointer.
    %
    %   For a T**, pass:
    %     a libpointer    One to T or to void is updated in place.
    %     []              If you take the output, it is the new pointer. Otherwise the function gets NULL.
    %     a cell array    Its text, arrays or pointers become a table on the host that ends with NULL.
    %     a gpuArray      gpuArray([uint64(p), uint64(q)]) is a table on the device, for batched routines.
    %
    %   The ids of errors start with gpulab:ffi: and end in one of these:
    %     notLoaded, missingFunction                    The library or the function is not there.
    %     argumentCount, argumentClass, argumentRange   An argument is wrong.
    %     nullHandle                                    A handle is null.
    %     unloaded                                      A pointer's library was unloaded.
    %     notFreeable, freed                            free, realloc, cudaFree or cublasFree was given
    %                                                   gpulab's memory; a pointer was used after them.
    %     overrun                                       The function went past the end of host memory.
    %     fault                                         It used a bad address, or divided by zero.
    %     lostOutput                                    This warns that a writable array's output was not
    %                                                   taken. It comes once for each function. An output of
    %                                                   ~ counts as taken.
    %
    %   Example:
    %     loadlibrary('libm', 'math.h');
    %     [fraction, exponent] = calllib('libm', 'frexp', 48, 0)   % 0.75 and 6
    %
    %   See also loadlibrary, libfunctions, libpointer, libstruct, gpulab.constants.
    [varargout{1:nargout}] = gpulab_ffi('calllib', varargin{:});
end
