function y = imreconstruct(marker, mask, varargin)
    % IMRECONSTRUCT  Dilate a marker again and again, under a mask, on the device.
    %   Y = IMRECONSTRUCT(MARKER, MASK, CONNECTIVITY), for real arrays of one class and size. CONNECTIVITY
    %   is 4, 8, 6, 18, 26, or a 3x3 or 3x3x3 array of zeros and ones. By default pixels touch at sides and
    %   corners.
    %   There is no device code for neighbours in over three dimensions.
    %
    %   Package: image
    narginchk(2, 3);
    [marker, marker_type] = image_input(marker, 'real');
    [mask, mask_type] = image_input(mask, 'real');
    if ~strcmp(marker_type, mask_type) || ~isequal(size(marker), size(mask))
        error('gpulab:call:badArgument', ...
              'the marker and the mask must have one class and size, got %s %s and %s %s', ...
              mat2str(size(marker)), marker_type, mat2str(size(mask)), mask_type);
    end
    y = gpulab_call('reconstruct', marker, mask, image_connectivity(mask, varargin, 3));
end
