function previous = synchronous(wanted)
    % SYNCHRONOUS  Make each call finish its work, so that an error comes from the line that caused it.
    %   GPULAB.SYNCHRONOUS(true) turns the mode on, and GPULAB.SYNCHRONOUS(false) off. Nothing fuses
    %   while it is on, so programs take more time and memory. GPULAB_SYNCHRONOUS=1 starts with it on.
    %   WAS = GPULAB.SYNCHRONOUS(...) returns the setting before the call.
    %
    %   Example:
    %     gpulab.synchronous(true);
    %     y = sqrt(gpuArray([1 -1]));   % the error is raised here, and not when y is read
    %
    %   See also gpulab.check, gpulab.profile.
    if nargin == 0
        previous = gpulab_call('synchronous');
        return
    end
    if ~(islogical(wanted) || isnumeric(wanted)) || ~isscalar(wanted) || ~any(wanted == [0, 1])
        error('gpulab:call:badArgument', 'gpulab.synchronous: give true or false');
    end
    was = gpulab_call('synchronous', wanted);
    if nargout > 0
        previous = was;
    end
end
