function [failure, answers] = gpulab_answer(question, count, details, subject)
    % GPULAB_ANSWER  Do what the gateway asks of the interpreter.
    %   An error is returned, with its message for ANSWERS, so that it never unwinds through the runtime.
    %   This serves gpulab's own functions, and may change.
    failure = [];
    answers = cell(1, count);
    try
        switch question
            case 'call'
                answers = gpulab_results(subject, details, count);
            case 'apply'
                answers = gpulab_results(str2func(details{1}), details(2:end), count);
            case 'assign'
                answers{1} = details{1};
                answers{1}(details{3:end}) = details{2};
            case 'remove'
                answers{1} = details{1};
                answers{1}(details{2:end}) = [];
            case 'inspect'
                answers = gpulab_inspect(subject, details{:});
            case 'characters'
                answers = {char(subject)};
            case 'line'
                [answers{:}] = gpulab_users_line();
            case 'octave_release'
                answers = {0};
                if exist('OCTAVE_VERSION', 'builtin')
                    answers = {sscanf(version(), '%d', 1)};
                end
            case 'path'
                answers = strsplit(path(), pathsep());
                answers = answers(~gpulab_is_stock(answers));
            case 'own_folder'
                answers = {fileparts(mfilename('fullpath'))};
            case 'path_text'
                answers = {path()};
            case 'warn'
                warning(details{1}, '%s', details{2});
            case 'warn_singular'
                warn_singular(details{1});
        end
    catch problem
        failure = problem;
        answers = problem.message;
    end
end

% With the host's own ids, by which programs switch it off.
function warn_singular(reciprocal)
    ids = {'MATLAB:singularMatrix', 'MATLAB:nearlySingularMatrix'};
    if exist('OCTAVE_VERSION', 'builtin')
        ids = {'Octave:singular-matrix', 'Octave:nearly-singular-matrix'};
    end
    warning(ids{1 + (reciprocal ~= 0)}, 'matrix singular to machine precision, rcond = %g', reciprocal);
end
