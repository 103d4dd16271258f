function [name, number] = gpulab_generator_named(caller, given)
    % GPULAB_GENERATOR_NAMED  The full name of a generator of random numbers, and its place among them.
    %   This serves gpulab's own functions, and may change.
    names = {'Threefry4x64_20', 'Threefry', 'Threefry4x64-20'
             'Philox4x32_10', 'Philox', 'Philox4x32-10'
             'MRG32K3A', 'CombRecursive', 'MRG32K3A'};
    number = find(any(strcmpi(given, names), 2));
    if ~isscalar(number)
        error('gpulab:call:badOption', '%s: the generator must be Threefry, Philox or CombRecursive', caller);
    end
    name = names{number, 1};
end
