function text = with_methods(text, names, files)
    % WITH_METHODS  Complete the source of the gpuArray class from the function table's NAMES, by kind.
    %   FILES has a field for each method file, with its source. A method that the class's source has
    %   already is left as it is. A file comes before the table, and the table before the host.
    written = regexp(text, '^ {8}function [^=\n]*= (\w+)\(', 'tokens', 'lineanchors');
    written = [written{:}];
    from_files = setdiff(fieldnames(files)', written);
    names = structfun(@(words) setdiff(regexp(words, '\w+', 'match'), [written, from_files]), names, ...
                      'UniformOutput', false);
    % MATLAB calls a static method only by the class's name, so none can be of both kinds.
    names.device = setdiff(names.device, names.statics);
    names.consumers = setdiff(names.consumers, names.device);
    names.fallbacks = setdiff(names.fallbacks, names.device);
    call = 'gpulab_call(''NAME'', varargin{:})';
    ordinary = [methods_for(names.device, 'NAME', call), ...
                methods_for(names.consumers, 'NAME', 'on_host(''NAME'', varargin)'), ...
                methods_for(names.fallbacks, 'NAME', 'gpulab_fall_back(''NAME'', '''', varargin)')];
    for name = from_files
        ordinary = [ordinary, method_from_file(name{1}, files.(name{1}))]; %#ok<AGROW>
    end
    hidden = methods_for(names.constructors, 'NAMELike', ...
                         'gpulab_call(''static.NAME'', varargin{2:end}, ''like'', varargin{1})');
    static = methods_for(names.statics, 'NAME', 'gpulab_call(''static.NAME'', varargin{:})');
    for kind = {'ordinary', 'hidden', 'static'; ordinary, hidden, static}
        place = regexp(text, [' *% gpulab_setup adds ', kind{1}, ' methods here\.\s*\n'], 'match', 'once');
        text = strrep(text, place, kind{2});
    end
end

function text = methods_for(names, method, call)
    pattern = sprintf(['        function varargout = %s(varargin)\n', ...
                       '            [varargout{1:nargout}] = %s;\n        end\n\n'], method, call);
    text = strjoin(cellfun(@(name) strrep(pattern, 'NAME', name), names, 'UniformOutput', false), '');
end

function text = method_from_file(name, source)
    body = {'    try'
            '        [varargout{1:nargout}] = gpulab_method_NAME(varargin{:});'
            '    catch problem'
            '        form = gpulab_declined_form(''NAME'', problem);'
            '        [varargout{1:nargout}] = gpulab_fall_back(''NAME'', form, varargin);'
            '    end'
            'end'};
    lines = [{['function varargout = ', name, '(varargin)']}, regexp(help_in(source), '[^\n]+', 'match'), ...
             strrep(body', 'NAME', name)];
    text = [sprintf('        %s\n', lines{:}), newline()];
end
