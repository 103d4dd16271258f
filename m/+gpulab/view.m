classdef view < handle
    % VIEW  A live picture of an array, drawn from device memory with OpenGL.
    %   V = GPULAB.VIEW(X) shows a vector as a line, a matrix as an image, an MxNx3 array as a colour
    %   image, and any other 3-D array as a slice. GPULAB.VIEW(X, Y) is a line. Any full numeric or logical
    %   array will do, also one on the host. Complex values show their magnitude, and NaN leaves a gap.
    %   V = GPULAB.VIEW(..., KIND) chooses the picture:
    %     GPULAB.VIEW(A, 'image')       a matrix through the colour map, row 1 on top; or red, green and blue
    %     GPULAB.VIEW(A, 'volume')      one slice of a 3-D array at a time, on the colour scale of the whole
    %     GPULAB.VIEW(Y, 'line')        each column against its subscripts; with X, Y, against X
    %     GPULAB.VIEW(P, 'points')      each row of 2 or 3 coordinates, coloured by height; with P, C, by C
    %     GPULAB.VIEW(Z, 'surface')     a matrix as heights
    %   V = GPULAB.VIEW(X, Y, Z, ...) gives an image or a surface the coordinates X for its columns and Y
    %   for its rows: vectors, [FIRST LAST], or matrices as from MESHGRID. An image's must be evenly spaced.
    %   V = GPULAB.VIEW(..., NAME, VALUE) sets the properties below.
    %
    %   UPDATE(V, X, ...) shows new data of the same kind, in any size. It keeps a copy, and never waits for
    %   the screen. RGB = SNAPSHOT(V) gives the pixels, as uint8 on the host. SET(V, NAME, VALUE) and GET(V,
    %   NAME) reach the properties, as does V.NAME. ISOPEN(V), WAITFOR(V), CLOSE(V) and
    %   GPULAB.VIEW.CLOSE_ALL() ask about, wait for and close windows. A closed view ignores UPDATE and SET.
    %
    %   Properties:
    %     Colormap        The name of one of the host's colour maps, or rows of red, green and blue. The
    %                     default is 'viridis' in Octave, and 'parula' in MATLAB.
    %     CLim, XLim, YLim, ZLim
    %                     [LOW HIGH]. The default, [], takes the finite range of each update. In a colour
    %                     image it takes 0 to 1, or the whole range of uint8 or uint16.
    %     XData, YData    Coordinates for data that came with none: [FIRST LAST], or all of them, evenly
    %                     spaced. XData also serves a line.
    %     XLabel, YLabel, ZLabel, CLabel, Title
    %                     Text for the axes, the colour bar, and the picture and its window. The font has
    %                     ASCII, common accents and Greek letters, and signs such as degrees and powers.
    %     YDir            'normal' makes y rise in a flat picture. An image starts with 'reverse'.
    %     Aspect          'equal' gives x and y one scale, and 'fill' fills the room. With the default,
    %                     'auto', only an image with no coordinates has square cells.
    %     Slice           Which slice of a volume to show, by default the middle one.
    %     SliceDimension  The dimension that Slice counts along, by default 3.
    %     Zoom, Pan       The magnification, and the shift [RIGHT UP] in sizes of the plot.
    %     Angles          [AZIMUTH ELEVATION] in degrees, by default [-37.5 30].
    %     Size            [WIDTH HEIGHT] in pixels, by default [800 600].
    %     Scale           How many times larger to draw text, lines and margins, for print.
    %     PointSize       In pixels, by default 3.
    %     Axes            With false, the picture fills the canvas, with no numbers or colour bar.
    %     Visible         With false there is no window, and the view draws only for SNAPSHOT. It can be set
    %                     only when the view is made. With no display there is none either, and a warning.
    %     Kind, Renderer, Interop, FramesDrawn
    %                     These can only be read. Interop is true if the data stays on the card.
    %
    %   In the window, dragging pans, or with the left button turns a surface or 3-D points. The wheel zooms,
    %   r resets and Esc closes. Up and Down step through a volume, and 1, 2 and 3 choose the dimension.
    %
    %   Example:
    %     u = rand(256, 'gpuArray');
    %     v = gpulab.view(u, 'Colormap', 'hot');
    %     for step = 1:100
    %         u = (u + circshift(u, 1, 1) + circshift(u, 1, 2)) / 3;
    %         update(v, u);
    %     end
    %
    %   See also gpuArray, imagesc.

    properties (Access = private, Transient)
        id = []
    end

    methods

        function v = view(varargin)
            inputs = gpulab_view_arguments('open', varargin);
            v.id = gpulab_call('view_open', inputs{:});
        end

        function update(v, varargin)
            % UPDATE  Show new data of the same kind, in any size. A closed view ignores it.
            if nargin < 2 || nargin > 4
                error('gpulab:view:badData', 'gpulab.view: update takes one to three arrays');
            end
            gpulab_call('view_update', [v.id], varargin{:});
        end

        function rgb = snapshot(v)
            % SNAPSHOT  The picture of the latest data, as height by width by 3 uint8 values on the host.
            rgb = gpulab_call('view_snapshot', [v.id]);
        end

        function set(v, varargin)
            % SET  Change properties, given as names and values. If one is refused, none changes.
            pairs = gpulab_view_arguments('set', varargin);
            gpulab_call('view_set', [v.id], pairs{:});
        end

        function value = get(v, name)
            % GET  One property by name, or a struct of all. Kind, Visible, Renderer, Interop and
            %   FramesDrawn can only be read.
            value = gpulab_call('view_get', [v.id]);
            if nargin > 1
                names = fieldnames(value);
                found = names(cellfun(@(known) isequal(strcmpi(name, known), true), names));
                if isempty(found)
                    error('gpulab:view:badProperty', 'gpulab.view: get takes one of %s', ...
                          strjoin(names', ', '));
                end
                value = value.(found{1});
            end
        end

        function varargout = subsref(v, subscripts)
            if strcmp(subscripts(1).type, '()') && ~isscalar(subscripts)
                v = builtin('subsref', v, subscripts(1));
                subscripts(1) = [];
            end
            name = subscripts(1).subs;
            if ~strcmp(subscripts(1).type, '.') || any(strcmp(name, {'snapshot', 'get', 'isopen'}))
                varargout = {builtin('subsref', v, subscripts)};
            elseif ismethod(v, name)
                builtin('subsref', v, subscripts);   % Octave 10 asks for a result even where none is wanted
                varargout = {};
            elseif isscalar(subscripts)
                varargout = {get(v, name)};
            else
                varargout = {subsref(get(v, name), subscripts(2:end))};
            end
        end

        function v = subsasgn(v, subscripts, value)
            if strcmp(subscripts(1).type, '()') && ~isscalar(subscripts)
                [~] = subsasgn(builtin('subsref', v, subscripts(1)), subscripts(2:end), value);
            elseif ~strcmp(subscripts(1).type, '.')
                v = builtin('subsasgn', v, subscripts, value);
            elseif isscalar(subscripts)
                set(v, subscripts.subs, value);
            elseif isopen(v)
                name = subscripts(1).subs;
                set(v, name, subsasgn(get(v, name), subscripts(2:end), value));
            end
        end

        function answer = isopen(v)
            % ISOPEN  False once the view or its window has been closed.
            answer = gpulab_call('view_is_open', [v.id]);
        end

        function waitfor(v)
            % WAITFOR  Return when the user has closed the window, or at once if there is none.
            while gpulab_call('view_has_window', [v.id])
                pause(0.05);
            end
        end

        function close(v)
            % CLOSE  Close the window and free the view's memory. V may be an array of views.
            for number = [v.id]
                gpulab_call('view_close', number);
            end
        end

        function delete(v)
            % DELETE  Let go of the view. A window stays until it is closed.
            if ~isempty([v.id]) && exist('gpulab_call', 'file')   % gpulab may have been unloaded
                gpulab_call('view_release', [v.id]);
            end
        end

        function disp(v)
            if ~isopen(v)
                fprintf('  closed gpulab.view\n');
                return
            end
            facts = rmfield(get(v), 'Colormap');
            for name = fieldnames(facts)'
                fprintf('%18s: %s\n', name{1}, regexprep(num2str(facts.(name{1})), '  +', ' '));
            end
        end

    end

    methods (Static)

        function close_all()
            % CLOSE_ALL  Close every view, also those whose variables have been cleared.
            gpulab_call('view_close_all');
        end

    end
end
