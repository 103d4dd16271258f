function tests = test_image_memory()
    % The functions for images keep within the manual's bound on memory.
    limit_the_device();
    tests = localfunctions();
end

% An integer counts as the double that it becomes.
function check(forms, varargin)
    inputs = cellfun(@gpuArray, varargin, 'UniformOutput', false);
    problems = {};
    for form = forms
        before = gpulab.stats('reset_peak');
        y = form{1}(inputs{:});
        gpulab.eval(y);
        wait(gpuDevice());
        after = gpulab.stats();
        made = gather(y);
        ratio = (after.peak_bytes - before.bytes_in_use - sizeof(made)) / ...
                sum(cellfun(@(x) sizeof(as_float(x)), [varargin, {made}]));
        if ratio > 4 || after.downloaded_bytes - before.downloaded_bytes > 1024
            problems{end + 1} = sprintf('%s of %s: a workspace of %.1f times, and %d bytes downloaded', ...
                                        func2str(form{1}), mat2str(size(varargin{1})), ratio, ...
                                        after.downloaded_bytes - before.downloaded_bytes);
        end
        clear('y');
    end
    fail_cases(problems);
end

function x = scene(varargin)
    x = reshape(mod((1:prod([varargin{:}])).^2, 251), varargin{:}) / 250;
end

function test_filters_and_warps()
    forms = {@(x) imgaussfilt(x, 2), @(x) imboxfilt(x, 41), ...
             @(x) imfilter(x, magic(3), 'symmetric', 'full'), ...
             @(x) imresize(x, 0.5), @(x) imresize(x, 1.5), @(x) imrotate(x, 30, 'bilinear', 'crop'), ...
             @(x) imtranslate(x, [1.5 2]), @(x) imerode(x, eye(5)), @(x) imtophat(x, ones(7, 4)), ...
             @(x) imbothat(x, [1 0 1]), @(x) padarray(x, [2 2], 'symmetric'), @stdfilt, @imgradient};
    check(forms, scene(256, 256));
    check(forms, scene(2^15, 2));
    check({@(x) imgaussfilt3(x, 2), @imboxfilt3}, scene(40, 40, 40));
end

function test_closing_a_narrow_image()
    element = eye(31);
    for x = {scene(large_side()^2 / 8, 2), scene(2, large_side()^2 / 8)}
        check({@(x) imclose(x, element)}, x{1});
    end
    % The pieces of a long image must meet as its parts do, which go whole.
    closed = gather(imclose(gpuArray(x{1}), element));
    for first = 1:500:12000
        part = gather(imclose(gpuArray(x{1}(:, first + (0:599))), element));
        assert(closed(:, first + (50:549)), part(:, 51:550));
    end
end

function test_colours_and_histograms()
    check({@im2uint8, @mat2gray, @rgb2gray, @rgb2hsv, @hsv2rgb, @rgb2ycbcr, @ycbcr2rgb, @imcomplement}, ...
          scene(128, 128, 3));
    check({@imhist, @histeq, @graythresh, @imadjust, @stretchlim}, uint8(255 * scene(256, 256)));
end

function test_measures_and_transforms()
    check({@corr2, @psnr, @ssim, @imabsdiff, @(a, b) imlincomb(2, a, 3, b)}, ...
          scene(256, 256), 1 - scene(256, 256));
    check({@mean2, @std2, @(x) radon(x, 0:10), @(x) iradon(x, [], 8)}, scene(257, 256));
    check({@(x) iradon(x, 1, 4)}, scene(2^15, 2));
end

function test_deconvolution_and_correlation()
    psf = magic(3) / 45;
    for type = {'double', 'single'}
        x = cast(scene(257, 256), type{1});
        check({@psf2otf, @(x) psf2otf(x(1:3, 1:3), size(x)), @otf2psf, @(x) otf2psf(x, [3 3]), ...
               @(x) normxcorr2(psf, x), @(x) normxcorr2(magic(21), x), @(x) deconvwnr(x, psf, 0.1), ...
               @(x) deconvlucy(x, psf), @(x) deconvlucy(x, magic(21), 3)}, x);
        check({@(x, psf) deconvlucy(x, psf, 3), @deconvwnr}, x, x(1:150, 1:150));
    end
    check({@(x) deconvlucy(x, ones(501, 1), 3)}, single(scene(2^15, 1)));
    check({@(x) deconvlucy(x, ones(8, 8, 8), 3)}, uint8(255 * scene(48, 40, 32)));
end

function test_edges_of_singles_with_the_package()
    if isempty(pkg('list', 'image'))
        skip_test('the image package is not installed');
    end
    pkg('load', 'image');
    unload = onCleanup(@() pkg('unload', 'image'));
    forms = {@edge, @(x) edge(x, 'prewitt', 0.1), @(x) edge(x, 'kirsch', 'vertical'), ...
             @(x) edge(x, 'roberts'), @(x) edge(x, 'log'), @(x) edge(x, 'canny')};
    for x = {single(scene(257, 256)), single(scene(4, 2^14))}
        check([forms, {@(x) edge(x, 'canny', [], 16)}], x{1});
        % Singles go in strips, and doubles whole.
        for form = forms(1:3)
            assert(gather(form{1}(gpuArray(x{1}))), gather(form{1}(gpuArray(double(x{1})))));
        end
    end
end
