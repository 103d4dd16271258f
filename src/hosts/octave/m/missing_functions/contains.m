function answer = contains(text, patterns, varargin)
    % CONTAINS  Whether text holds any of some patterns.
    %   TF = CONTAINS(TEXT, PATTERNS) takes a row of characters or a cell array of them for each, and gives
    %   an answer for each TEXT. CONTAINS(..., 'IgnoreCase', true) lets capitals match small letters.
    %
    %   Example:
    %     contains({'Tesla T4', 'CPU'}, 'Tesla')   % true false
    %
    %   See also strfind, replace, startsWith.
    if ~(nargin == 2 || (nargin == 4 && strcmpi(varargin{1}, 'IgnoreCase') && isscalar(varargin{2})))
        error('gpulab:call:badOption', ...
              'contains: takes text, patterns, and perhaps ''IgnoreCase'' with a value');
    end
    text = rows_of_text('contains', text);
    patterns = rows_of_text('contains', patterns);
    if nargin == 4 && varargin{2}
        text = lower(text);
        patterns = lower(patterns);
    end
    answer = false(size(text));
    for pattern = patterns(:)'
        answer = answer | isempty(pattern{1}) | ~cellfun('isempty', strfind(text, pattern{1}));
    end
end
