function values = operand(name, kind, sizes, special, entry)
    % OPERAND  The input that a parameter of this NAME stands for in a row's form.
    %   With SPECIAL, floats include NaN, Inf and -0, and integers their extremes.
    switch name
        case {'x', 'y', 'z'}    % any values in the row's range
            values = data(kind, sizes, special, entry, name - 'x');
        case {'r', 's'}         % values that repeat
            values = data(kind, sizes, special, entry, name - 'r');
            coarse = cast(round(double(values) / (1 + 29 * isinteger(values))), class(values));
            values(abs(double(values)) <= 200) = coarse(abs(double(values)) <= 200) + 0;
            values = cast(values, class(coarse));
        case 'A'                % pages that are far from singular
            values = data(kind, sizes, special, entry, 0);
            boost = eye(sizes(1), sizes(2)) > 0 & true(sizes);
            values = cast(triu_if_logical(values) .* ~boost + 4 * sizes(1) * boost, class(values));
        case {'Z', 'T'}         % singular matrices, the second with a column fewer
            values = operand('A', kind, sizes - [0, name == 'T'], special, entry);
            values(:, 2) = 0;
        case 'H'                % Hermitian pages, positive definite unless logical
            values = operand('A', kind, sizes, special, entry);
            if sizes(1) == sizes(2)
                values = cast(double(values) + conj(permute(double(values), [2 1 3 4])), class(values));
            end
        case 'S'                % sparse, where Octave can hold it so
            values = data(kind, sizes, special, entry, 0);
            values(~operand('b', kind, sizes, special, entry)) = false;
            if ismatrix(values) && (isa(values, 'double') || islogical(values))
                values = sparse(values);
            end
        case 'c'                % a column of as many rows
            values = data(kind, [sizes(1) 1], false, entry, 1);
        case 'k'                % a short filter
            values = data(kind, [1 3], false, entry, 1);
        case 'K'
            values = data(kind, [3 2], false, entry, 1);
        case 'a'                % a scalar
            values = data(kind, [1 1], false, entry, 0);
        case 'd'                % doubles, whatever the kind
            values = data('double', sizes, special, entry, 1);
        case 'b'                % a mask
            values = reshape(mod(1:prod(sizes), 7) > 1, sizes);
        case 'i'                % 32-bit subscripts from 1 to the count, with repeats
            values = reshape(uint32(1 + mod((1:prod(sizes)).^2, prod(sizes))), sizes);
        case 'q'                % points from a little before 1 to a little past the shortest side
            values = 0.8 + (sample('double', sizes) + 3) / 6 * (min([sizes(sizes > 1), 9]) - 0.6);
        otherwise
            error('no operand is named %s', name);
    end
end

function values = data(kind, sizes, special, entry, variant)
    persistent samples
    count = prod(sizes);
    key = sprintf('%s_%d', strrep(kind, ' ', '_'), count + variant);
    if ~isfield(samples, key)
        samples.(key) = sample(kind, count + variant, 1);
    end
    values = samples.(key);
    values = reshape(values(1:count), sizes);
    edges = sample(kind);
    if ~isreal(edges)
        edges = [edges; complex(NaN, NaN); 0];
    end
    if special && entry.spreads && isfloat(values)
        values(2:min(2, count)) = NaN;
    elseif special && ~entry.spreads
        places = 0:count - 1;
        values(:) = edges(1 + mod(places + variant * (1 + floor(places / numel(edges))), numel(edges)));
    end
    values = within(values, entry.range);
end

function values = within(values, ends)
    if isreal(values)
        outside = double(values) < ends(1) | double(values) > ends(2);
        low = max(ends(1), min(ends(2), 0) - 3);
        values(outside) = cast(low + mod(find(outside) * 0.37, min(ends(2) - low, 3)), class(values));
        values(double(values) < ends(1)) = cast(ends(1), class(values));
    end
end

function values = triu_if_logical(values)
    if islogical(values)
        values = values & (1:size(values, 1))' < (1:size(values, 2));
    end
    values = double(values) / (1 + 49 * isinteger(values));
end
