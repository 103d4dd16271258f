function answers = gpulab_inspect(subject, question, name)
    % GPULAB_INSPECT  Answer the gateway's questions about a function, with {} for "there is none".
    %   SUBJECT is a handle, or an earlier answer to 'find'.
    %   This serves gpulab's own functions, and may change.
    facts = facts_of(subject);
    switch question
        case 'definition'
            own = fileparts(mfilename('fullpath'));
            is_own = strncmp(facts.file, [own, filesep()], numel(own) + 1);
            answers = {facts.name, facts.text, facts.file, is_own || gpulab_is_stock(facts.file)};
        case 'captured'
            answers = captured(facts, name);
        case 'workspace'
            answers = facts.workspace;
        case 'find'
            answers = {find_function(facts, name)};
            answers = answers(is_source(answers{1}.file));
    end
end

function facts = facts_of(subject)
    if isstruct(subject)
        facts = subject;
        return
    end
    about = functions(subject);
    facts = struct('name', func2str(subject), 'text', '', 'file', '', 'workspace', {{}});
    for field = {'within_file_path', 'file'}
        if isfield(about, field{1}) && ~isempty(about.(field{1}))
            facts.file = about.(field{1});
        end
    end
    if isfield(about, 'workspace')
        facts.workspace = about.workspace;
    end
    if strcmp(about.type, 'anonymous')
        facts.text = facts.name;
        facts.name = '';
    elseif isempty(facts.file)
        facts.file = which(facts.name);
    end
    if ~is_source(facts.file)
        facts.file = '';
    end
end

function answer = captured(facts, name)
    answer = {};
    for k = numel(facts.workspace):-1:1
        if isfield(facts.workspace{k}, name)
            answer = {facts.workspace{k}.(name)};
        end
    end
end

% A function of the same file comes first, then a private one, then one on the path.
function found = find_function(facts, name)
    found = struct('name', name, 'text', '', 'file', which_file(name), 'workspace', {facts.workspace});
    if ~isempty(facts.file)
        hidden = fullfile(regexprep(fileparts(facts.file), '[\\/]private$', ''), 'private', [name '.m']);
        heading = ['^\s*function\s([^\n%(]*=)?\s*' name '(?!\w|\s*=)'];
        if ~isempty(regexp(fileread(facts.file), heading, 'once', 'lineanchors'))
            found.file = facts.file;
        elseif is_source(hidden)
            found.file = hidden;
        end
    end
end

% WHICH would report a variable of that name, so this function has none that a user's is likely to have.
function gpulab_file = which_file(gpulab_name)
    gpulab_file = which(gpulab_name);
end

function answer = is_source(file)
    answer = numel(file) > 2 && strcmp(file(end - 1:end), '.m') && exist(file, 'file') == 2;
end
