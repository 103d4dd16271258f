function mse = immse(a, b)
    % IMMSE  The mean squared difference of two images on the device.
    %   MSE = IMMSE(A, B) is a single for singles, and otherwise a double.
    %   There is no device code for empty arrays.
    [a, b] = image_pair(a, b);
    if isempty(a)
        decline('empty images');
    end
    mse = mean((as_float(a(:)) - as_float(b(:))).^2);
end
