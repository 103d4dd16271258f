function otf = psf2otf(psf, extents)
    % PSF2OTF  The optical transfer function of a point-spread function on the device.
    %   OTF = PSF2OTF(PSF, SIZE) pads PSF with zeros to SIZE, by default its own.
    %   There is no device code for empty arrays.
    if isempty(psf)
        decline('empty arrays');
    elseif nargin < 2
        extents = size(psf);
    end
    otf = image_without_residue(image_transfer(psf, image_numbers(extents, 'the size', 'whole, from 1 up')));
end
