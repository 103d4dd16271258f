function array = gpuArray(varargin)
    % GPUARRAY  An array that stays on the GPU.
    %   G = GPUARRAY(X) copies the numeric or logical array X to the device. Operators and
    %   functions then work on G there, and neighbouring element-wise steps run as one kernel.
    %   G = gpuArray.zeros(...), and likewise ones, rand and others, makes an array there.
    %
    %   Example:
    %     x = gpuArray(single(rand(1000)));
    %     e = gather(sum((x(:) - 0.5).^2));
    %
    %   In Octave, functions that it lacks, such as pagemtimes and histcounts, take host arrays too. Ask
    %   for their help as in: help @gpuArray/pagemtimes
    %
    %   Code that looks for the Parallel Computing Toolbox finds that exist('gpuArray', 'class') is 8. In
    %   Octave, verLessThan takes 'matlab', 'distcomp' and 'parallel' for release 24.2, which is R2024b. If
    %   Octave's own package parallel is installed, that name means the package.
    %
    %   See also gather, gpuDevice, gputimeit, mexcuda, loadlibrary, gpulab.compile, gpulab.kernel,
    %   gpulab.elementwise, gpulab.library, gpulab.view, gpulab.profile, gpulab.explain, gpulab.check,
    %   gpulab.doctor.
    array = gpulab_call('gpuArray', varargin{:});
end
