function bytes = array_bytes(a)
    % ARRAY_BYTES  The device's memory for a floating-point matrix, full or sparse. Anything else has none.
    bytes = 0;
    if isnumeric(a)
        each = (8 - 4 * strcmp(underlyingType(a), 'single')) * (2 - isreal(a));
        bytes = each * numel(a);
        if issparse(a)
            bytes = (each + 4) * gather(nnz(a)) + 4 * min(size(a));
        end
    end
end
