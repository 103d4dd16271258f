function x = idct(y, varargin)
    % IDCT  The inverse of DCT, for a gpuArray.
    %   X = IDCT(Y), or IDCT(Y, N, DIM) to pad or cut Y to N values first. N may be []. 'Type' is 2 or 3.
    %   There is no device code for the types 1 and 4.
    %
    %   See also dct, idct2.
    %
    %   Package: signal
    x = signal_cosine_transform('idct', y, varargin);
end
