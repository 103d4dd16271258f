function y = dct(x, varargin)
    % DCT  The orthogonal discrete cosine transform of a gpuArray.
    %   Y = DCT(X), or DCT(X, N, DIM) to pad or cut X to N samples first. N may be []. 'Type' is 2 or 3.
    %   In Octave's signal package, a shorter N sometimes drops samples from the middle. With that package
    %   loaded, this drops the same ones, and keeps the first N where the package fails.
    %   There is no device code for the types 1 and 4.
    %
    %   See also idct, dct2.
    %
    %   Package: signal
    y = signal_cosine_transform('dct', x, varargin);
end
