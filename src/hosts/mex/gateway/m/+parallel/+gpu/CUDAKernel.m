classdef CUDAKernel < handle
    % CUDAKERNEL  gpulab_setup puts the help of m/+parallel/+gpu/CUDAKernel.m here.

    properties (Hidden, Transient, SetAccess = private)
        Number
        Cleanup
    end

    methods

        function kernel = CUDAKernel(varargin)
            if nargin == 1 && isfield(varargin{1}, 'gpulab_ticket')
                made = varargin{1};
            else
                files = gpulab_locate(varargin, 2);
                made = gpulab_call('parallel.gpu.CUDAKernel', files{:});
            end
            kernel.Number = made.Number;
            kernel.Cleanup = made.Cleanup;
        end

        function varargout = feval(kernel, varargin)
            if isa(kernel, 'parallel.gpu.CUDAKernel')
                [varargout{1:nargout}] = gpulab_call('kernel_run', kernel, varargin{:});
            else  % feval(@f, kernel) comes here too
                [varargout{1:nargout}] = builtin('feval', kernel, varargin{:});
            end
        end

        function names = fieldnames(kernel)
            names = fieldnames(gpulab_call('kernel_get', kernel));
        end

        function answer = isprop(kernel, name)
            answer = any(strcmp(name, fieldnames(kernel)));
        end

        function setConstantMemory(varargin)
            gpulab_call('setConstantMemory', varargin{:});
        end

        function disp(kernel)
            fprintf('%s', gpulab_call('kernel_display', kernel));
        end

        function varargout = subsref(kernel, path)
            if strcmp(path(1).type, '()')
                [varargout{1:nargout}] = feval(kernel, path(1).subs{:});
                return
            elseif numel(path) == 2 && any(strcmp(path(1).subs, {'feval', 'setConstantMemory'}))
                action = str2func(path(1).subs);
                [varargout{1:nargout}] = action(kernel, path(2).subs{:});
                return
            end
            value = gpulab_call('kernel_get', kernel, path(1).subs);
            if strcmp(path(1).subs, 'ArgumentTypes')
                value = regexp(value, '[^\n]+', 'match');
            end
            if ~isscalar(path)
                value = subsref(value, path(2:end));
            end
            varargout = {value};
        end

        function kernel = subsasgn(kernel, path, value)
            if ~isscalar(path)
                value = subsasgn(subsref(kernel, path(1)), path(2:end), value);
            end
            gpulab_call('kernel_set', kernel, path(1).subs, value);
        end

    end
end
