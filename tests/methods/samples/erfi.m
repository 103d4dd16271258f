function y = erfi(x)
    % ERFI  Takes the place of a fallback, for arguments so small that the function is a line.
    if gather(max(abs(x(:)))) > 1e-9
        decline('large values');
    end
    y = x * erfi(1e-9) / 1e-9;
end
