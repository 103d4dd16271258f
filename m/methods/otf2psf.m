function psf = otf2psf(otf, extents)
    % OTF2PSF  The point-spread function of an optical transfer function on the device.
    %   PSF = OTF2PSF(OTF, SIZE) keeps the middle part that has SIZE, by default the whole.
    %   There is no device code for empty arrays.
    otf = as_float(image_input(otf));
    if isempty(otf)
        decline('empty arrays');
    elseif nargin < 2
        extents = size(otf);
    end
    extents = image_numbers(extents, 'the size', 'whole, from 1 up');
    extents(end + 1:ndims(otf)) = 1;
    if any(extents > image_size(otf, numel(extents)))
        error('gpulab:size:mismatch', 'the size %s exceeds that of the transfer function, %s', ...
              mat2str(extents), mat2str(size(otf)));
    end
    places = cell(size(extents));
    for d = 1:numel(extents)
        places{d} = image_places((gpuArray(1):extents(d)) - floor(extents(d) / 2), size(otf, d), 'circular');
    end
    [share, d] = min(extents(1:ndims(otf)) ./ size(otf));
    if share <= 0.5 && ~isvector(otf)
        psf = transformed_and_cut(otf, d, places{d});
        places{d} = ':';
    else
        psf = ifftn(otf);
    end
    % Stored once, or each of its readers may keep a copy.
    gpulab.eval(psf);
    psf = image_without_residue(psf, places{:});
end

% Dimension D goes first, a part at a time, since the whole transform would be far larger than the result.
function z = transformed_and_cut(z, d, kept)
    order = [d, 1:d - 1, d + 1:ndims(z)];
    z = permute(z, order);
    sizes = size(z);
    ends = unique(round(linspace(0, prod(sizes(2:end)), 5)));
    parts = cell(1, numel(ends) - 1);
    for k = 1:numel(parts)
        part = ifft(z(:, ends(k) + 1:ends(k + 1)), [], 1);
        parts{k} = part(kept, :);
        gpulab.eval(parts{k});
    end
    z = reshape([parts{:}], [numel(kept), sizes(2:end)]);
    for other = find(sizes(2:end) > 1) + 1
        z = ifft(z, [], other);
    end
    z = ipermute(z, order);
end
