function y = imclose(x, element)
    % IMCLOSE  Dilate a gpuArray and then erode it, which fills small dark features.
    %   Y = IMCLOSE(X, ELEMENT), where ELEMENT is as for IMERODE.
    %   The image counts as 0 outside, so a gap between a bright shape and the edge is not filled.
    if isobject(element)
        element = image_neighbourhood(element);
    end
    y = gpulab_call('imclose', x, element);
end
