function y = im2int16(x)
    % IM2INT16  An image on the device as int16, in which black is -32768 and white is 32767.
    %   Y = IM2INT16(X).
    %   There is no device code for indexed images.
    y = image_in_class('int16', x);
end
