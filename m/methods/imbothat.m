function y = imbothat(x, element)
    % IMBOTHAT  The small dark features of a gpuArray, which IMCLOSE fills.
    %   Y = IMBOTHAT(X, ELEMENT), where ELEMENT is as for IMERODE.
    %   The image counts as 0 outside, so a gap between a bright shape and the edge is not filled.
    if isobject(element)
        element = image_neighbourhood(element);
    end
    y = gpulab_call('imbothat', x, element);
end
