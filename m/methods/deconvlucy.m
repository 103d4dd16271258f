function y = deconvlucy(x, psf, steps, varargin)
    % DECONVLUCY  Undo a circular blur of a gpuArray by the method of Richardson and Lucy.
    %   Y = DECONVLUCY(X, PSF, STEPS) keeps the class, and takes 10 steps by default.
    %   Each starts from a guess that is extrapolated from the last two, after Biggs and Andrews.
    %   A single image is held in single precision between the steps, and any other in double.
    %   There is no device code for any argument after STEPS.
    narginchk(2, 7);
    if iscell(x) || ~all(cellfun(@isempty, varargin))
        decline('resuming, damping, weights, read-out noise or subsampling');
    elseif nargin < 3 || isempty(steps)
        steps = 10;
    end
    steps = image_numbers(steps, 'the number of steps', 'whole, from 1 up', 1);
    [x, type] = image_input(x, 'intensity');
    psf = image_input(psf, 'real');
    [blur, adjoint] = blurs(psf, size(x));
    if ~gather(any(psf(:)))
        error('gpulab:call:badArgument', 'the point-spread function must not be zero everywhere');
    end
    total = sum(double(psf(:))) + sqrt(eps);
    [y, previous] = deal(floating(x));
    momentum = gpuArray(0);
    for k = 1:steps
        guess = image_clamp(y + momentum * (y - previous), 0, Inf);
        previous = y;
        % Each stage is finished, and what it read is dropped, before the next takes memory.
        gpulab.eval(guess, previous);
        ratio = blur(guess);
        ratio = image_clamp(floating(x), 0, Inf) ./ merge(ratio == 0, eps, ratio) + eps;
        gpulab.eval(ratio);
        ratio = adjoint(ratio);
        y = image_clamp(guess .* ratio / total, 0, Inf);
        change = y(:) - guess(:);
        if k > 1
            momentum = min(max(inner(change, last_change) / (inner(last_change, last_change) + eps), 0), 1);
        end
        last_change = change;
        [guess, ratio, change] = deal([]);
        gpulab.eval(y, last_change, momentum);
    end
    y = image_convert(y, type);
end

% Worked out at each use, since a variable that held it would be stored.
function x = floating(x)
    if ~isfloat(x)
        x = image_convert(x, 'double');
    end
end

function total = inner(a, b)
    total = sum(double(a) .* double(b));
end

% A small PSF is quicker applied directly, and then needs no spectra.
function [blur, adjoint] = blurs(psf, extents)
    own = image_check_fit(psf, extents);
    if numel(psf) > 400
        blur = @(x) image_circular_blur(x, psf, false);
        adjoint = @(x) image_circular_blur(x, psf, true);
        return
    end
    % At an odd size it keeps its centre when it is turned.
    taps = gather(image_pad(double(psf), 0 * own, 1 - mod(own, 2), 0));
    turned = reshape(flip(taps(:)), size(taps));
    blur = @(x) image_filter(x, {taps}, 'circular');
    adjoint = @(x) image_filter(x, {turned}, 'circular');
end
