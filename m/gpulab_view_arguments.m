function inputs = gpulab_view_arguments(action, inputs)
    % GPULAB_VIEW_ARGUMENTS  The arguments of gpulab.view, for 'open' or 'set', as the runtime takes them.
    %   They are not local functions of the class, which would not survive `clear functions` in Octave.
    inputs = gpulab_texts(inputs);
    if strcmp(action, 'set')
        inputs = plain_values(inputs);
        return
    end
    count = find([cellfun(@ischar, inputs), true], 1) - 1;
    pairs = inputs(count + 1:end);
    kind = [];
    if mod(numel(pairs), 2) == 1
        kind = char(pairs{1});
        pairs(1) = [];
    end
    [visible, pairs] = take_visible(pairs);
    pairs = plain_values([{'Colormap', default_colour_map()}, pairs]);
    inputs = [{visible, kind, count}, inputs(1:count), pairs];
end

function answer = is_named(value, name)
    answer = ischar(value) && strcmpi(value, name);
end

function [visible, pairs] = take_visible(pairs)
    visible = true;
    names = 2 * find(cellfun(@(name) is_named(name, 'Visible'), pairs(1:2:end))) - 1;
    for at = names
        visible = switch_value('Visible', pairs{at + 1});
    end
    pairs([names, names + 1]) = [];
end

function value = switch_value(name, value)
    if ischar(value) && any(strcmpi(value, {'on', 'off'}))
        value = strcmpi(value, 'on');
    elseif ~isequal(value, true) && ~isequal(value, false)
        error('gpulab:view:badProperty', 'gpulab.view: %s must be true, false, ''on'' or ''off''', name);
    end
    value = logical(gather(value));
end

% Turns what only the host understands into text and numbers.
function pairs = plain_values(pairs)
    for at = find(cellfun(@(value) isa(value, 'string'), pairs))
        pairs{at} = char(pairs{at});
    end
    for at = 2:2:numel(pairs)
        if is_named(pairs{at - 1}, 'Axes')
            pairs{at} = switch_value('Axes', pairs{at});
        elseif is_named(pairs{at - 1}, 'Colormap') && ischar(pairs{at})
            pairs{at} = colour_map_named(pairs{at});
        end
    end
end

function map = colour_map_named(name)
    known = {'autumn', 'bone', 'cool', 'copper', 'cubehelix', 'gray', 'hot', 'hsv', 'jet', 'ocean', ...
             'parula', 'pink', 'rainbow', 'spring', 'summer', 'turbo', 'viridis', 'winter'};
    if ~any(strcmpi(name, known)) || ~exist(lower(name), 'file')
        error('gpulab:view:badProperty', 'gpulab.view: Colormap must be an Nx3 array, or one of %s', ...
              strjoin(known(cellfun(@(one) exist(one, 'file') > 0, known)), ', '));
    end
    map = feval(lower(name), 256);
end

function name = default_colour_map()
    name = 'viridis';
    if ~exist(name, 'file')
        name = 'parula';
    end
end
