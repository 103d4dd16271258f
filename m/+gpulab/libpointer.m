function varargout = libpointer(varargin)
    % LIBPOINTER  Make a pointer that a C library can read, write and keep.
    %   P = LIBPOINTER(TYPE, VALUE) points to a copy of VALUE, on the device if that is a gpuArray.
    %   P = LIBPOINTER(TYPE) and P = LIBPOINTER are null. Given for a T**, P is filled in.
    %
    %   TYPE is a class, void, bool, complexSingle, complexDouble or a type of a loaded library, followed by
    %   Ptr or PtrPtr, as in 'doublePtr'. It may also be 'cstring' or 'stringPtrPtr'. A 'voidPtr' is accepted
    %   for any pointer.
    %
    %   P.Value                       The data on the host. Assigning to it, or to P.Value(K), writes in
    %                                 place, also on the device. A value of another size moves gpulab's
    %                                 memory, and is an error for a library's.
    %   gpuArray(P), gather(P)        A copy of the data, wherever it is.
    %   P.DataType, isNull(P)         Its type, and whether it is null.
    %   P + N, uint64(P)              A pointer N elements further on, and the address.
    %   setdatatype(P, TYPE, M, N)    Say what a library's memory holds.
    %   reshape(P, M, N)              Say only its size.
    %   P == Q, get, set and delete work too.
    %
    %   Copies of P are one object. Its memory is freed when nothing refers to it, counting the fields of
    %   structs and pointers into it. A saved pointer loads as null. Reading Value through a device pointer,
    %   a null one or one of unknown size is the error gpulab:ffi:devicePointer, nullPointer or unknownSize.
    %
    %   Example:
    %     loadlibrary('libm', 'math.h');
    %     exponent = libpointer('int32Ptr', 0);
    %     calllib('libm', 'frexp', 48, exponent);
    %     exponent.Value   % 6
    %
    %   See also calllib, libstruct.
    [varargout{1:nargout}] = gpulab_ffi('libpointer', varargin{:});
end
